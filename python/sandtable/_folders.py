"""The results that are a folder, and the opening of one."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from . import _frames, _native, _watching
from ._arguments import PathLike, full_path
from ._call import scratch_folder
from ._errors import file_error
from ._files import CHECKPOINT, LEDGER, MANIFEST, Files
from ._results import Replay, Result

if TYPE_CHECKING:
    from polars import DataFrame

# The `arm` of a comparison's base.
BASE = "(base)"


class FolderResult(Result):
    """A result with a report and tables."""

    _DOCUMENT: ClassVar[str]

    def __init__(self, files: Files, text: str | None = None) -> None:
        page = files.content("report.html").decode(errors="replace") if "report.html" in files else None
        text = text or f"<sandtable.{type(self).__name__} of {files.folder}>"
        super().__init__(files.document(self._DOCUMENT), text, page)
        self._files = files

    @property
    def folder(self) -> Path | None:
        """Where it is on the disk, or None if it was made without `out`."""
        return self._files.folder

    def save(self, folder: PathLike) -> None:
        """Writes it as the command would have, into a folder that is new or empty."""
        self._files.write(full_path(folder))

    @cached_property
    def _record(self) -> dict[str, Any]:
        """What the ledger of a run or a comparison says."""
        return dict(self._files.document(LEDGER)["run"])

    def _table(self, name: str, text: Collection[str] = (), settings: int = 0) -> DataFrame:
        file = f"{name}.csv"
        with _frames.reading(self._files.place(file)):
            return _frames.from_csv(self._files.content(file), text, settings)

    def _rows(self, names: list[str]) -> DataFrame:
        if not names or names[0] not in self._files:
            raise file_error(self._files.place("playouts"), "it has no rows, which only `rows=True` keeps")
        with _frames.reading(self._files.place(names[0])):
            return _frames.from_parquet(*map(self._files.rows, names))

    def _rows_of_game(self, game: int) -> DataFrame:
        """Of the base, which is game 0, or of an arm. An unfinished run may have them in several files."""
        parts = self._record["rows"] or []
        return self._rows([part["file"] for part in parts if part.get("game", 0) == game])


class Run(FolderResult):
    """A batch of playouts. `summary` is its `summary.json`."""

    _DOCUMENT = "summary.json"

    @cached_property
    def playouts(self) -> DataFrame:
        """A row for each playout."""
        return self._rows_of_game(0)

    @cached_property
    def vp(self) -> DataFrame:
        """How often each total of victory points came up."""
        return self._table("vp")

    @cached_property
    def losses(self) -> DataFrame:
        """The steps lost, by formation and cause."""
        return self._table("losses")

    @cached_property
    def objectives(self) -> DataFrame:
        """How often each objective was taken, and when."""
        return self._table("objectives")

    @cached_property
    def timeline(self) -> DataFrame:
        """The losses and the objectives after each turn."""
        return self._table("timeline")

    @cached_property
    def units(self) -> DataFrame:
        """What each unit did, and how often it survived."""
        return self._table("units")

    @cached_property
    def factors(self) -> DataFrame:
        """What goes with winning, the closest first."""
        return self._table("factors")

    @cached_property
    def chances(self) -> DataFrame:
        """The first side's chance of winning after each turn."""
        return self._table("chances")

    def replay(self, playout: int) -> Replay:
        """Plays one of its playouts again, with the inputs and the players that it had."""
        with self._inputs() as (scenario, options):
            return _watching.replay(scenario, playout, **options)

    def events(self, playouts: int | Iterable[int] = 100, *, progress: bool | None = None) -> DataFrame:
        """The events of so many of its first playouts, or of those with these numbers."""
        if isinstance(playouts, int):
            playouts = min(playouts, self.summary["playouts"])
            if shard := self.summary.get("shard"):
                whole = self._record["limits"]["playouts"]
                first = whole * (shard["number"] - 1) // shard["of"]
                playouts = range(first, first + playouts)
        with self._inputs() as (scenario, options):
            return _watching.events(scenario, playouts, progress=progress, **options)

    @contextmanager
    def _inputs(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """The scenario and the options that repeat it."""
        if self._record["build"] != _native.BUILD:
            cause = "another build of sandtable played it, and this one may play other games"
            raise file_error(self._files.place(LEDGER), cause)
        with scratch_folder() as scratch:
            self._files.write(Path(scratch), under="inputs/")
            inputs = Path(scratch, "inputs")
            first, second = self.summary["policies"]
            options = {
                "seed": self.summary["seed"],
                "policies": {first: inputs / "first-policy.toml", second: inputs / "second-policy.toml"},
                "position": inputs / "position.toml" if "position" in self.summary else None,
            }
            yield inputs / "scenario.toml", options


class Comparison(FolderResult):
    """A base and its arms, on the same seeds. `summary` is its `comparison.json`."""

    _DOCUMENT = "comparison.json"

    @cached_property
    def playouts(self) -> DataFrame:
        """A row for each playout of each `arm`, where the base is `(base)`. It needs `rows=True`."""
        arms = [arm["name"] for arm in self.summary["arms"]]
        labels = _frames.from_rows([{"arm": arm} for arm in [BASE, *arms]], arm=str)
        return _frames.stacked(labels, [self._rows_of_game(game) for game in range(labels.height)])

    @cached_property
    def arms(self) -> DataFrame:
        """Each arm with its verdict."""
        return self._table("arms")

    @cached_property
    def deltas(self) -> DataFrame:
        """Each figure of each arm, less that of the base."""
        return self._table("deltas")

    @cached_property
    def prices(self) -> DataFrame:
        """The printed and the fair price of each arm that has one."""
        return self._table("prices")

    @cached_property
    def effects(self) -> DataFrame:
        """The main effects and interactions of a factorial comparison."""
        return self._table("effects")

    @cached_property
    def vp(self) -> DataFrame:
        """How often each total of victory points came up in each `arm`, where the base is `(base)`."""
        table = self._table("vp")
        return table.with_columns(table["arm"].replace("", BASE))


class Sweep(FolderResult):
    """The odds over a range of values. `summary` is its `sweep.json`."""

    _DOCUMENT = "sweep.json"

    @cached_property
    def points(self) -> DataFrame:
        """A row for each setting, with its values and its odds."""
        return self._table("points", settings=len(self.summary["vary"]))

    @cached_property
    def playouts(self) -> DataFrame:
        """A row for each playout of each setting, with its values. It needs `rows=True`."""
        values = self.points[:, : len(self.summary["vary"])]
        rows = [self._rows([f"playouts-setting-{number}.parquet"]) for number in range(1, values.height + 1)]
        return _frames.stacked(values, rows)


class Tuning(FolderResult):
    """The search for the value that gives a score. `summary` is its `tune.json`."""

    _DOCUMENT = "tune.json"

    @cached_property
    def points(self) -> DataFrame:
        """A row for each value that was tried."""
        return self._table("points", settings=1)


class Advice(FolderResult):
    """The smallest edits that would even a scenario. `summary` is its `advise.json`."""

    _DOCUMENT = "advise.json"

    @cached_property
    def edits(self) -> DataFrame:
        """A row for each edit, the best first."""
        return self._table("edits")


class Calibration(FolderResult):
    """The estimates, weighed by what happened. `summary` is its `calibrate.json`."""

    _DOCUMENT = "calibrate.json"

    @cached_property
    def estimates(self) -> DataFrame:
        """Each estimate before and after. Its values are text, as some are switches or words."""
        ends = ("", "_low", "_high")
        return self._table("estimates", [when + end for when in ("before", "after") for end in ends])


def open(folder: PathLike) -> Run | Comparison | Sweep | Tuning | Advice | Calibration:
    """Opens the folder of a run or of a study, whether Python or the command wrote it."""
    folder = Path(folder).expanduser()
    files = Files(folder, is_kept=True) if (folder / MANIFEST).is_file() else None
    for kind in (Run, Comparison, Sweep, Tuning, Advice, Calibration):
        if files is not None and kind._DOCUMENT in files:
            return kind(files)
    if (folder / CHECKPOINT).is_dir():
        raise file_error(
            folder, "its run is unfinished; resume it, or have `sandtable report` draw what is done"
        )
    if not folder.is_dir():
        raise file_error(folder, "there is no such folder")
    raise file_error(folder, "it holds no result of run, compare, sweep, tune, advise or calibrate")
