"""Makes DataFrames. polars is imported only then, so that the command starts without it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._errors import file_error

if TYPE_CHECKING:
    from polars import DataFrame

# The columns of any table that are text, even where it looks like a number, as a turn's time of 0800 does.
_TEXT = frozenset({
    "arm", "bearing", "buyer", "cause", "edit", "effect", "force", "formation", "measure", "name",
    "objective", "path", "side", "state", "subject", "time", "unit", "verdict",
})  # fmt: skip
# Those that are whole numbers, even where every row is blank.
_WHOLE = frozenset({"capture_turn_p50", "order", "playouts_to_settle", "printed", "turn"})
# A switch, or a number with no zero to lose, as the time 0500 and the hex 8.20 have.
_PLAIN = r"^(true|false|-?(0|[1-9]\d*)(\.0|\.\d*[1-9])?)$"
# What keeps a spreadsheet from running text as a formula.
_GUARD = r"^'([=+@-])"


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Names the file if polars cannot read it."""
    import polars as pl

    try:
        yield
    except pl.exceptions.PolarsError as error:
        raise file_error(file, f"it is damaged: {error}") from None


def from_csv(content: bytes, text: Collection[str] = (), settings: int = 0) -> DataFrame:
    """One of sandtable's tables. The columns in `text` are not read as numbers.

    Its first columns may be so many `settings`, which are text unless nothing is lost by reading them.
    """
    import polars as pl

    as_text = pl.read_csv(content, infer_schema_length=0)
    kinds: dict[str, Any] = {}
    spelt = [name for name in as_text.columns[:settings] if not as_text[name].str.contains(_PLAIN).all()]
    for name in as_text.columns:
        if name in _TEXT or name in text or name in spelt:
            kinds[name] = pl.String
        elif name in _WHOLE:
            kinds[name] = pl.Int64
        elif as_text[name].null_count() == as_text.height:
            kinds[name] = pl.Float64
    frame = pl.read_csv(content, schema_overrides=kinds, infer_schema_length=None)
    return frame.with_columns(pl.col(pl.String).str.replace(_GUARD, "$1"))


def from_parquet(*sources: bytes | Path) -> DataFrame:
    import polars as pl

    return pl.concat([pl.read_parquet(source, glob=False) for source in sources])


def from_rows(rows: Iterable[Mapping[str, Any]], **columns: type) -> DataFrame:
    import polars as pl

    return pl.DataFrame([[row.get(name) for name in columns] for row in rows], schema=columns, orient="row")


def from_events(playout: int, events: Sequence[Mapping[str, Any]]) -> DataFrame:
    import polars as pl

    schema: dict[str, Any] = {"playout": pl.Int64, "event": pl.Int32, "turn": pl.Int32}
    schema |= dict.fromkeys(["kind", "side"], pl.String)
    schema |= dict.fromkeys(["units", "places"], pl.List(pl.String))
    schema |= dict.fromkeys(["roll", "steps", "strength", "shift"], pl.Int32)
    schema |= {"range": pl.Float64, "needs": pl.Int32, "hits": pl.Int32}
    schema |= dict.fromkeys(["target", "text", "reason"], pl.String)
    rows = [{"playout": playout, "event": number, **event} for number, event in enumerate(events)]
    return pl.DataFrame(rows, schema=schema)


def stacked(labels: DataFrame, frames: Sequence[DataFrame]) -> DataFrame:
    """The frames as one, each with its row of `labels` in front. A column that one lacks is null there."""
    import polars as pl

    labelled = [labels[at].join(frame, how="cross") for at, frame in enumerate(frames)]
    return pl.concat([frame.sort("playout") for frame in labelled], how="diagonal")
