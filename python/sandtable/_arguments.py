"""Python's values as a command line."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeAlias

import tomli_w

from ._errors import InputError, file_error

PathLike: TypeAlias = str | os.PathLike[str]
Scenario: TypeAlias = PathLike | Mapping[str, Any]
Effort: TypeAlias = Literal["none", "quick", "normal", "thorough"]
Names: TypeAlias = str | Iterable[str]
Arms: TypeAlias = Scenario | Iterable[Scenario]
Seed: TypeAlias = int | Literal["random"]
Settings: TypeAlias = Mapping[str, Any]
Policies: TypeAlias = Mapping[str, PathLike]
Band: TypeAlias = tuple[float, float]

# The name of a scenario that is no file.
DICT = "<dict>"
_FILE_OPTIONS = ("evidence", "junit", "markdown", "playtests", "position", "save")


@dataclass(frozen=True)
class Line:
    """A command, with what it is about and its options."""

    command: str
    subject: Scenario
    options: dict[str, Any] = field(default_factory=dict)
    #: The other scenarios that are no files, by the names that the options call them.
    others: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def with_options(self, **options: Any) -> Line:
        return replace(self, options=self.options | options)

    def with_arms(self, arms: Arms | None) -> Line:
        """An arm that is a dict is named by its place, as in `<arm 2>.toml`."""
        if arms is None:
            return self
        given = [arms] if isinstance(arms, str | os.PathLike | Mapping) else list(arms)
        names = [f"<arm {at}>.toml" if isinstance(arm, Mapping) else arm for at, arm in enumerate(given, 1)]
        others = {str(name): arm for name, arm in zip(names, given, strict=True) if isinstance(arm, Mapping)}
        return replace(self, others=others).with_options(arm=names)

    def words(self) -> list[str]:
        subject = DICT if isinstance(self.subject, Mapping) else os.path.expanduser(self.subject)
        options = [word for name, value in self.options.items() for word in _option(name, value)]
        return ["sandtable", self.command, *options, "--", subject]

    def scenarios(self) -> dict[str, str]:
        """The text of each scenario that is no file, by name."""
        given = {DICT: self.subject, **self.others} if isinstance(self.subject, Mapping) else self.others
        return {name: tomli_w.dumps(_for_toml({"format": 1, **keys}, "")) for name, keys in given.items()}


def about(
    command: str,
    scenario: Scenario,
    variants: Names | None,
    replaced: Settings | None,
    policies: Policies | None,
    fit: Effort | None,
) -> Line:
    """A command on a scenario, with the options that say what to load."""
    return Line(command, scenario).with_options(
        variant=each(variants), set=pairs(replaced), policy=pairs(policies), fit=effort(fit)
    )


def effort(fit: Effort | None) -> str | None:
    """As text, so that False is refused and not left out."""
    return None if fit is None else str(fit)


def full_path(path: PathLike) -> Path:
    """One that stays the same if the working folder changes."""
    return Path(path).expanduser().absolute()


def each(names: Names | None) -> list[str]:
    """One name, or any number."""
    return [names] if isinstance(names, str) else list([] if names is None else names)


def pairs(values: Mapping[str, Any] | None, prefix: str = "") -> list[str]:
    """Each as `PATH=VALUE`. The keys of an inner table continue the path."""
    found = []
    for key, value in (values or {}).items():
        path = f"{prefix}{key}"
        if value is None:
            raise file_error(path, "None is no value")
        found += pairs(value, f"{path}.") if isinstance(value, Mapping) else [f"{path}={spelt(value)}"]
    return found


def span(ends: Band | str | None) -> str | None:
    """The two ends of a range, as `LOW..HIGH`. A float keeps its point, which asks for steps under 1."""
    if ends is None or isinstance(ends, str):
        return ends
    numbers = _plain(ends)
    if not isinstance(numbers, list) or len(numbers) != 2:
        raise InputError(f"expected a lowest and a highest value, and not {ends!r}")
    return "..".join(map(unmistakable, numbers))


def settings(values: Any) -> str:
    """The values of a sweep's axis. Semicolons part them, as each may be a list."""
    values = _plain(values)
    if isinstance(values, Mapping):
        raise InputError(f"expected a list of values, and not {values!r}; join the parts of a path with dots")
    return "".join(f"{spelt(value)};" for value in values) if isinstance(values, list) else spelt(values)


def unmistakable(value: Any) -> str:
    """A float with a point that cannot be taken to mark thousands, as that of 1.125 could."""
    value = _plain(value)
    return f"{value:.6f}" if isinstance(value, float) else str(value)


def spelt(value: Any) -> str:
    """A value as the command line has it."""
    value = _plain(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{Decimal(repr(value)):f}"
    if isinstance(value, list):
        if any(isinstance(_plain(item), list | Mapping) or "," in spelt(item) for item in value):
            raise InputError(f"a setting is a list of plain values, so put {value!r} in a scenario's dict")
        return ",".join(map(spelt, value))
    return str(value)


def _plain(value: Any) -> Any:
    """A path as text, NumPy's numbers as Python's, and any sequence as a list."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else value


def _for_toml(value: Any, path: str) -> Any:
    value = _plain(value)
    if isinstance(value, Mapping):
        return {str(key): _for_toml(inner, f"{path}.{key}") for key, inner in value.items()}
    if isinstance(value, list):
        return [_for_toml(item, path) for item in value]
    try:
        tomli_w.dumps({"value": value})
    except TypeError:
        raise file_error(DICT, f"{path[1:]}: a scenario cannot hold {value!r}") from None
    return value


def _option(name: str, value: Any) -> Iterator[str]:
    """A list repeats the option, and None or False leaves it out."""
    option = "--" + name.replace("_", "-")
    if name in _FILE_OPTIONS and value is not None:
        yield f"{option}={os.path.expanduser(value)}"
    elif name == "max_time" and value is not None:
        yield f"{option}={unmistakable(value)}"
    elif value is True:
        yield option
    elif value is not None and value is not False:
        for item in value if isinstance(value, list) else [value]:
            yield f"{option}={spelt(item)}"
