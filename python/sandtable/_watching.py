"""The commands that tell of playouts event by event."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from . import _frames
from ._arguments import Effort, Names, PathLike, Policies, Scenario, Seed, Settings, about
from ._call import Answer, call, scratch_folder
from ._results import Replay

if TYPE_CHECKING:
    from polars import DataFrame


def replay(
    scenario: Scenario,
    playout: int = 0,
    *,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    position: PathLike | None = None,
    from_playout: int | None = None,
    at_turn: int | None = None,
    reasons: bool = False,
    chance_playouts: int = 0,
    audit: bool = False,
    progress: bool | None = None,
) -> Replay:
    """Plays one playout of a seed, and gives its log, its events and a page to watch it on.

    With `reasons`, the log has each policy's reason under its order. The page shows the chance of winning
    if there are `chance_playouts` from each turn.
    """
    line = about("replay", scenario, variants, set, policies, fit)
    line = line.with_options(position=position, from_playout=from_playout, at_turn=at_turn)
    line = line.with_options(playout=playout, seed=seed, reasons=reasons, audit=audit)
    with scratch_folder() as scratch:
        page = Path(scratch, "replay.html")

        def result(answer: Answer) -> Replay:
            return Replay(answer.document, answer.text, page.read_text(encoding="utf-8"))

        return call(line.with_options(html=page, chance_playouts=chance_playouts), progress, result)


def events(
    scenario: Scenario,
    playouts: int | str | Iterable[int] = 100,
    *,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    position: PathLike | None = None,
    from_playout: int | None = None,
    at_turn: int | None = None,
    threads: int | None = None,
    audit: bool = False,
    progress: bool | None = None,
) -> DataFrame:
    """The events of so many of a seed's first playouts, or of those with these numbers, as one frame."""
    line = about("events", scenario, variants, set, policies, fit)
    line = line.with_options(position=position, from_playout=from_playout, at_turn=at_turn)
    line = line.with_options(seed=seed, threads=threads, audit=audit)
    if isinstance(playouts, str) or not isinstance(playouts, Iterable):
        line = line.with_options(playouts=playouts)
    elif numbers := list(playouts):
        line = line.with_options(playout=numbers)
    else:
        return _frames.from_events(0, [])
    with scratch_folder() as scratch:
        file = Path(scratch, "events.parquet")
        return call(
            line.with_options(out=scratch), progress, lambda _: _frames.from_parquet(file.read_bytes())
        )
