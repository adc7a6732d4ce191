"""Each function gives what its command does."""

import pickle
from pathlib import Path

import polars as pl
import pytest

import sandtable

MICKS = "raging-storm/fighting-micks"
BATTLE = "overlord/battle"


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(inner) for key, inner in value.items() if key != "timing"}
    return [timeless(item) for item in value] if isinstance(value, list) else value


@pytest.fixture
def island(command):
    command("new island --system firestorm")
    return "island"


def test_a_run_has_the_summary_and_rows_of_the_command(command):
    options = (
        "--seed 7 --variant elefants --set clock.turns=8 --policy british=cautious --fit none --band 45..55"
    )
    summary = command(f"run {MICKS} -n 60 {options} --out theirs")
    run = sandtable.run(
        MICKS,
        playouts=60,
        seed=7,
        variants=["elefants"],
        set={"clock.turns": 8},
        policies={"british": "cautious"},
        fit="none",
        band=(45, 55),
    )
    assert timeless(run.summary) == timeless(summary)
    assert run.playouts.equals(pl.read_parquet("theirs/playouts.parquet"))
    assert run.vp["count"].sum() == 60
    assert run.losses.filter(side="german")["mean"].sum() == pytest.approx(
        summary["steps_lost"]["german"]["mean"]
    )
    assert run.objectives["objective"].to_list() == list(summary["objectives"])
    assert run.units.filter(side="british")["steps_lost"].sum() == pytest.approx(
        summary["steps_lost"]["british"]["mean"]
    )
    assert run.timeline["turn"].max() == 8
    assert summary["fingerprint"] in repr(run)
    assert [path.name for path in Path().iterdir()] == ["theirs"]


@pytest.mark.parametrize(
    "scenario",
    [
        "raging-storm/duke-of-boots",
        "overlord/campaign",
        "market-garden/bridge-too-far",
        "uman/river-crossing",
        "lightning-war/fire-support",
        "ancients/marathon",
    ],
)
def test_the_shipped_players_give_the_commands_fingerprint_and_a_run_replays_its_own_games(command, scenario):
    run = sandtable.run(scenario, 20, seed=3)
    assert run.summary["fingerprint"] == command(f"run {scenario} -n 20 --seed 3")["fingerprint"]
    replay = run.replay(11)
    assert replay.outcome == run.playouts.row(11, named=True)
    assert run.events([11]).equals(replay.events)
    assert replay.events["strength"].max() > 0


def test_events_have_the_figures_that_their_words_give():
    events = sandtable.events(MICKS, 40, fit="none")
    assert events["playout"].unique(maintain_order=True).to_list() == list(range(40))
    shots = events.filter(
        pl.col("kind").is_in(["fire", "overwatch"]), pl.col("text").str.contains(": strength")
    )
    assert shots.height > 1000
    assert shots["text"].str.extract(r"strength (\d+)").cast(pl.Int32).equals(shots["strength"])
    assert shots["text"].str.extract(r"shift \+?(-?\d+)").cast(pl.Int32).equals(shots["shift"])
    assert (shots["range"].min(), shots["range"].null_count()) == (1, 0)
    assert sandtable.events(MICKS, []).schema == events.schema


def test_a_comparison_keeps_each_arms_rows_when_asked(command):
    arms = ["attacker.modifier=2", "defender.modifier=1"]
    comparison = sandtable.compare(BATTLE, arms, factorial=True, playouts=300, rows=True)
    theirs = command(f"compare {BATTLE} --arm {arms[0]} --arm {arms[1]} --factorial -n 300")
    assert timeless(comparison.summary) == timeless(theirs)
    means = comparison.playouts.group_by("arm", maintain_order=True).agg(pl.col("vp").mean())
    assert (
        means["arm"].to_list()
        == ["(base)", *comparison.arms["arm"]]
        == comparison.vp["arm"].unique(maintain_order=True).to_list()
    )
    assert means["vp"].to_list() == pytest.approx([theirs["base"]["vp"]["mean"], *comparison.arms["vp"]])
    assert (comparison.effects.height, comparison.prices.height) == (3, 0)
    with pytest.raises(sandtable.InputError, match="rows=True"):
        _ = sandtable.compare(BATTLE, arms[0], playouts=10).playouts


def test_a_sweep_keeps_each_settings_rows_beside_its_values(command):
    vary = {"attacker.modifier": range(-1, 2), "defender.modifier": "0,2"}
    sweep = sandtable.sweep(BATTLE, vary, playouts=200, rows=True)
    theirs = command(f"sweep {BATTLE} --vary attacker.modifier=-1..1 --vary defender.modifier=0,2 -n 200")
    assert timeless(sweep.summary) == timeless(theirs)
    means = sweep.playouts.group_by(list(vary), maintain_order=True).agg(pl.col("vp").mean())
    assert means.select(list(vary)).equals(sweep.points.select(list(vary)))
    assert means["vp"].to_list() == pytest.approx(sweep.points["vp"].to_list())


def test_tune_and_advise_give_the_commands_answers(command, island):
    tuning = sandtable.tune(BATTLE, {"attacker.modifier": (-6, 2)}, target={"defender": 60}, playouts=300)
    theirs = command(f"tune {BATTLE} --vary attacker.modifier=-6..2 --target defender=60 -n 300")
    assert timeless(tuning.summary) == timeless(theirs)
    assert tuning.points.height == len(theirs["points"])
    advice = sandtable.advise(island, playouts=200, fit="none")
    assert advice.summary == command("advise island -n 200 --fit none")
    assert advice.edits["score"][0] == advice.summary["edits"][0]["score"]["value"]


def test_calibrate_weighs_playtests_and_saves_its_file(command, island):
    Path("games.csv").write_text("winner\ngarrison\ngarrison\ninvader\n")
    calibration = sandtable.calibrate(island, "games.csv", draws=20, playouts=4, fit="none", save="ours.toml")
    theirs = command("calibrate island --playtests games.csv --draws 20 -n 4 --fit none --save theirs.toml")
    assert calibration.summary == theirs
    of_frame = sandtable.calibrate(island, pl.read_csv("games.csv"), draws=20, playouts=4, fit="none")
    assert of_frame.summary["after"] == theirs["after"]
    assert Path("ours.toml").read_text() == Path("theirs.toml").read_text()
    assert calibration.estimates["path"].to_list() == [estimate["path"] for estimate in theirs["estimates"]]


def test_saved_players_repeat_the_fitted_run(island):
    fit = sandtable.fit(island, fit="quick", playouts=500, save="players")
    assert fit.mix.group_by("side").agg(pl.col("share").sum())["share"].to_list() == pytest.approx([1, 1])
    saved = {side: Path("players", f"{side}.toml") for side in fit.mix["side"]}
    assert sandtable.run(island, 500, policies=saved).summary["score"] == fit.summary["score"]


def test_a_check_is_false_once_the_odds_have_moved():
    suite = f'format = 1\n[[case]]\nname = "one"\nscenario = "{BATTLE}"\nplayouts = 20000\n'
    Path("odds.toml").write_text(suite)
    assert sandtable.check("odds.toml", update=True)
    assert sandtable.check("odds.toml").cases.select("name", "passed", "unchanged").rows() == [
        ("one", True, True)
    ]
    Path("odds.toml").write_text(suite + 'set = { "attacker.modifier" = -3 }\n')
    assert not sandtable.check("odds.toml", junit="odds.xml")
    assert "<failure" in Path("odds.xml").read_text()


def test_a_run_from_a_position_or_of_a_shard_tells_of_its_own_games():
    run = sandtable.run(MICKS, 5, from_playout=2, at_turn=3, fit="none")
    assert run.replay(4).outcome == run.playouts.row(4, named=True)
    assert run.events()["turn"].min() == 3
    shard = sandtable.run(MICKS, 8, shard="2/2", fit="none", rows=False)
    assert shard.events(3)["playout"].unique().sort().to_list() == [4, 5, 6]


def test_a_result_can_be_pickled():
    run = sandtable.run(BATTLE, 100)
    assert pickle.loads(pickle.dumps(run)).playouts.equals(run.playouts)
