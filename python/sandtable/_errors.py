"""The ways in which a call fails."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Remark:
    """A fault in the input, or a warning of something legal but suspect. It has None for what it lacks."""

    message: str
    file: str | None = None
    line: int | None = None
    path: str | None = None
    excerpt: str | None = None
    suggestion: str | None = None


class SandtableError(Exception):
    """Any error of sandtable's."""


class InputError(SandtableError, ValueError):
    """A scenario, a policy, a folder or an argument is wrong.

    `faults` has all that was found. `file`, `line`, `path`, `cause` and `suggestion` are those of the first.
    """

    def __init__(self, message: str, faults: Sequence[Remark] = ()) -> None:
        super().__init__(message)
        self.faults = list(faults) or [Remark(message)]
        first = self.faults[0]
        self.file = first.file
        self.line = first.line
        self.path = first.path
        self.cause = first.message
        self.suggestion = first.suggestion


class OutputError(SandtableError, OSError):
    """A file or a folder cannot be written, or holds work that would be lost."""


class Fault(SandtableError, RuntimeError):
    """A playout failed, which is sandtable's fault and not the input's. The message names its replay."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a call. `result` has what was done, or None if nothing was."""

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


def file_error(file: object, cause: str) -> InputError:
    """The error for a whole file or folder."""
    return InputError(f"{file}: {cause}", [Remark(cause, str(file))])


def error_from(document: dict[str, Any]) -> SandtableError:
    """The exception for the `error` of a command's JSON."""
    kind = document["kind"]
    message = document["message"]
    if kind == "usage":
        # The rest is about the command line.
        return InputError(message.split("\n\n")[0])
    if kind == "input":
        return InputError(message, [Remark(**fault) for fault in document["faults"]])
    return Fault(message) if kind == "fault" else OutputError(message)
