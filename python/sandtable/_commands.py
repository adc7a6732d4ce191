"""The commands as functions. Each argument is the option of its name, and `run` explains the shared ones."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

from ._arguments import (
    Arms,
    Band,
    Effort,
    Line,
    Names,
    PathLike,
    Policies,
    Scenario,
    Seed,
    Settings,
    about,
    effort,
    full_path,
    pairs,
    settings,
    span,
)
from ._call import Answer, call, scratch_folder
from ._errors import InputError
from ._files import Files
from ._folders import Advice, Calibration, Comparison, FolderResult, Run, Sweep, Tuning
from ._results import Check, Fit, Validation

if TYPE_CHECKING:
    from polars import DataFrame

R = TypeVar("R", bound=FolderResult)


def _into_folder(kind: type[R], line: Line, out: PathLike | None, progress: bool | None) -> R:
    """Without `out`, the folder is a temporary one, and the result holds its files."""
    if out is None and line.options.get("resume"):
        raise InputError("`resume` needs the folder of the run as `out`")

    def result(answer: Answer) -> R:
        return kind(Files(answer.folder, is_kept=out is not None), answer.text)

    with scratch_folder() if out is None else nullcontext(full_path(out)) as folder:
        return call(line.with_options(out=folder), progress, result)


def run(
    scenario: Scenario,
    playouts: int | str | None = None,
    *,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    precision: float | None = None,
    max_time: float | str | None = None,
    band: Band | None = None,
    position: PathLike | None = None,
    from_playout: int | None = None,
    at_turn: int | None = None,
    rows: bool = True,
    shard: str | None = None,
    resume: bool = False,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Run:
    """Plays a batch, and says who wins, how surely and why.

    Args:
        scenario: A built-in name, a path, or a dict with the keys of a scenario's file.
        playouts: How many to play, such as 10_000 or "1M". The default is the scenario's own.
        seed: A whole number, or "random" to draw one.
        variants: The name of each variant to apply.
        set: Values to replace, by their dotted paths.
        policies: By side, a built-in policy or a file. The default is "fitted".
        fit: The effort spent on "fitted". The default is "normal", and with "none", "best" stands in.
        precision: Stop when each win rate is known to within so many points.
        max_time: Stop after so many seconds, or after a time such as "5m".
        band: The first side's scores that count as balanced, in percent. The default is (40, 60).
        position: A file with the position from which every playout starts.
        from_playout: Start every playout from this one, as it stood after `at_turn`.
        at_turn: The turn at whose end `from_playout` is taken up.
        rows: Whether to keep a row for each playout.
        shard: Play only one slice, such as "3/8".
        resume: Go on with the run in `out`.
        threads: The default is every core.
        audit: Check every event against the rules.
        out: The folder to write. Without it, nothing is left on the disk.
        force: Replace unfinished or costly work in `out`.
        progress: Whether to show progress. The default shows it on a terminal and in a notebook.

    Raises:
        InputError: The scenario or an argument is wrong.
        Interrupted: Ctrl-C stopped it. The exception's `result` has the playouts that were done.
    """
    line = about("run", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, precision=precision, max_time=max_time)
    line = line.with_options(position=position, from_playout=from_playout, at_turn=at_turn)
    line = line.with_options(band=span(band), no_rows=not rows, shard=shard, resume=resume)
    return _into_folder(Run, line.with_options(threads=threads, audit=audit, force=force), out, progress)


def fit(
    scenario: Scenario,
    *,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    save: PathLike | None = None,
    trial: int = 0,
    band: Band | None = None,
    threads: int | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Fit:
    """Fits both sides' players, and says what either could still gain.

    `save` is a folder for each side's policy file, SIDE.toml. Another `trial` fits on other internal seeds.
    """
    line = about("fit", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, save=save, trial=trial, band=span(band))
    line = line.with_options(threads=threads, force=force)
    return call(line, progress, lambda answer: Fit(answer.document, answer.text))


def compare(
    scenario: Scenario,
    arms: Arms | None = None,
    *,
    factorial: bool = False,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    precision: float | None = None,
    max_time: float | str | None = None,
    position: PathLike | None = None,
    from_playout: int | None = None,
    at_turn: int | None = None,
    rows: bool = False,
    shard: str | None = None,
    resume: bool = False,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Comparison:
    """Plays each arm on the base's seeds, and says what it is worth.

    An arm is a variant, "PATH=VALUE", "policy:SIDE=NAME" or another scenario, and "+" joins several.
    By default each variant is an arm. With `factorial`, every combination of the arms is played.
    """
    line = about("compare", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, precision=precision, max_time=max_time)
    line = line.with_options(position=position, from_playout=from_playout, at_turn=at_turn)
    line = line.with_arms(arms).with_options(factorial=factorial, rows=rows, shard=shard, resume=resume)
    return _into_folder(
        Comparison, line.with_options(threads=threads, audit=audit, force=force), out, progress
    )


def sweep(
    scenario: Scenario,
    vary: Mapping[str, str | Iterable[Any]],
    *,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    precision: float | None = None,
    max_time: float | str | None = None,
    band: Band | None = None,
    rows: bool = False,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Sweep:
    """Plays a range of one or two values on the same seeds.

    `vary` gives each path its values, as in {"clock.turns": range(6, 12)} or {"clock.turns": "6..12:2"}.
    """
    line = about("sweep", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, precision=precision, max_time=max_time)
    axes = {path: settings(values) for path, values in vary.items()}
    line = line.with_options(vary=pairs(axes), band=span(band), rows=rows)
    return _into_folder(Sweep, line.with_options(threads=threads, audit=audit, force=force), out, progress)


def tune(
    scenario: Scenario,
    vary: Mapping[str, str | tuple[float, float]],
    *,
    target: Mapping[str, float] | None = None,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    precision: float | None = None,
    max_time: float | str | None = None,
    band: Band | None = None,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Tuning:
    """Finds the value that brings a side's score to a target.

    `vary` gives one path its lowest and highest value, as in {"clock.turns": (6, 14)}. `target` is in
    percent, as in {"blue": 55}, and the default is even odds.
    """
    line = about("tune", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, precision=precision, max_time=max_time)
    ranges = {path: span(ends) for path, ends in vary.items()}
    line = line.with_options(vary=pairs(ranges), target=pairs(target), band=span(band))
    return _into_folder(Tuning, line.with_options(threads=threads, audit=audit, force=force), out, progress)


def advise(
    scenario: Scenario,
    *,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    precision: float | None = None,
    max_time: float | str | None = None,
    band: Band | None = None,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Advice:
    """Finds the smallest edits that would bring a scenario into the balanced band."""
    line = about("advise", scenario, variants, set, policies, fit)
    line = line.with_options(playouts=playouts, seed=seed, precision=precision, max_time=max_time)
    line = line.with_options(band=span(band))
    return _into_folder(Advice, line.with_options(threads=threads, audit=audit, force=force), out, progress)


def calibrate(
    scenario: Scenario,
    playtests: PathLike | DataFrame | None = None,
    *,
    evidence: PathLike | None = None,
    save: PathLike | None = None,
    draws: int | None = None,
    playouts: int | str | None = None,
    seed: Seed = 1,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    fit: Effort | None = None,
    threads: int | None = None,
    audit: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    progress: bool | None = None,
) -> Calibration:
    """Weighs the estimates by real games or by history, and says whether the simulation fits them.

    `playtests` is a spreadsheet or a DataFrame with a row for each game, and `evidence` a TOML file of
    bands. `save` is a file for the narrowed values, and `draws` is how many joint draws to keep.
    """
    line = about("calibrate", scenario, variants, set, policies, fit)
    line = line.with_options(evidence=evidence, save=save, draws=draws, playouts=playouts, seed=seed)
    line = line.with_options(threads=threads, audit=audit, force=force)
    with scratch_folder() as scratch:
        if playtests is not None and not isinstance(playtests, str | os.PathLike):
            playtests.write_csv(file := os.path.join(scratch, "playtests.csv"))
            playtests = file
        return _into_folder(Calibration, line.with_options(playtests=playtests), out, progress)


def check(
    suite: PathLike,
    *,
    update: bool = False,
    junit: PathLike | None = None,
    markdown: PathLike | None = None,
    fit: Effort | None = None,
    threads: int | None = None,
    audit: bool = False,
    force: bool = False,
    progress: bool | None = None,
) -> Check:
    """Tests a suite against its bands and its baseline. A case that fails raises nothing.

    With `update`, it records the baseline. `junit` and `markdown` are files to write the result to.
    """
    line = Line("check", suite).with_options(update=update, junit=junit, markdown=markdown)
    line = line.with_options(fit=effort(fit), threads=threads, audit=audit, force=force)
    return call(line, progress, lambda answer: Check(answer.document, answer.text))


def validate(
    scenario: Scenario,
    *,
    variants: Names | None = None,
    set: Settings | None = None,
    policies: Policies | None = None,
    position: PathLike | None = None,
) -> Validation:
    """Finds every fault in a scenario, and what is legal but suspect. A fault raises nothing."""
    line = about("validate", scenario, variants, set, policies, None)
    line = line.with_options(position=position)
    return call(line, False, lambda answer: Validation(answer.document, answer.text))
