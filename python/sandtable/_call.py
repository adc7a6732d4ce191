"""Runs a command, and waits for it."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from . import _native, _progress
from ._arguments import Line
from ._errors import Interrupted, error_from

T = TypeVar("T")
_KEPT = "This exception's `result` has what was done, which at a prompt is `sys.last_value.result`"


@dataclass(frozen=True)
class Answer:
    """What a command has said."""

    document: dict[str, Any]
    text: str
    #: Of a command that writes one.
    folder: Path


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """For a command to write in. After a second Ctrl-C, it may still be writing as the folder is removed."""
    return tempfile.TemporaryDirectory(prefix="sandtable-", ignore_cleanup_errors=True)


def call(line: Line, progress: bool | None, result: Callable[[Answer], T]) -> T:
    """Gives the `result` of a command's answer. After Ctrl-C, it raises `Interrupted` with that."""
    display = _progress.chosen(progress)
    running = _native.Call(line.words(), line.scenarios())
    is_interrupted = False
    try:
        try:
            reply = _wait(running, display)
        except KeyboardInterrupt:
            is_interrupted = True
            running.stop()
            reply = _wait(running, display)
    finally:
        running.stop()
        display.show([])

    document = json.loads(reply.document)
    if document is None:
        raise Interrupted(f"{line.command} stopped before it had a result")
    if "error" in document:
        raise error_from(document["error"])
    found = result(Answer(document, reply.text, Path(reply.folder or "")))
    if is_interrupted:
        raise Interrupted(f"{line.command} stopped. {_KEPT}", found)
    return found


def _wait(running: _native.Call, display: _progress.Progress) -> _native.Reply:
    while (reply := running.wait()) is None:
        display.show(running.progress())
    return reply
