"""Scenarios as dicts, Python's values as settings, and what is wrong with either."""

import datetime
import html
import pickle
from pathlib import Path

import pytest

import sandtable

SUPPORT = "lightning-war/fire-support"


def fingerprint(scenario, **options):
    return sandtable.run(scenario, 30, fit="none", **options).summary["fingerprint"]


def test_a_dict_is_the_file_with_its_keys(command):
    command("new hamlet --system lightning-war")
    Path("mine.toml").write_text(
        'format = 1\ninclude = "hamlet"\ndate = 1945-01-02\nforces.left.route = [300, 200, 430, 900]\n'
    )
    given = {
        "include": Path("hamlet"),
        "date": datetime.date(1945, 1, 2),
        "forces": {"left": {"route": (300, 200, 430, 900)}},
    }
    assert fingerprint(given) == fingerprint(Path("mine.toml")) != fingerprint("hamlet")
    assert fingerprint(given) == fingerprint("hamlet", set={"date": given["date"], "forces": given["forces"]})
    assert sandtable.compare(given, playouts=10, fit="none").arms["arm"].to_list() == ["phosphorus"]
    arms = sandtable.compare("hamlet", [Path("mine.toml"), given], playouts=30, fit="none").summary["arms"]
    assert [arm["name"] for arm in arms] == ["mine.toml", "<arm 2>.toml"]
    assert {arm["summary"]["fingerprint"] for arm in arms} == {fingerprint(given)}


def test_settings_are_spelt_as_the_command_reads_them():
    settings = {"turns": 20.0, "artillery": {"airburst": False}, "title": "-n = 'x'"}
    summary = sandtable.run(SUPPORT, 1e1, set=settings, fit="none", max_time=100.125).summary
    assert summary["set"] == {"turns": "20", "artillery.airburst": "false", "title": "-n = 'x'"}
    assert summary["playouts"] == 10


def test_a_fault_has_its_file_line_and_cause():
    Path("mine.toml").write_text(f'format = 1\ninclude = "{SUPPORT}"\ntruns = 12\n')
    with pytest.raises(sandtable.InputError, match=r"mine\.toml:3") as raised:
        sandtable.run("mine.toml")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.line) == ("mine.toml", 3)
    assert "truns" in error.cause
    assert "turns" in error.suggestion


@pytest.mark.parametrize(
    ("scenario", "options", "words"),
    [
        ({"include": SUPPORT, "turns": "many"}, {}, r"<dict>:3: turns"),
        ({"include": SUPPORT, "table": {"width": None}}, {}, "table.width: a scenario cannot hold None"),
        ("--help", {}, "unknown scenario `--help`"),
        (SUPPORT, {"playouts": 0}, "at least 1 playout$"),
        (SUPPORT, {"seed": -1}, "a seed is a whole number"),
        (SUPPORT, {"fit": False}, "quick"),
        (SUPPORT, {"variants": "nonesuch"}, "unknown variant `nonesuch`"),
        (SUPPORT, {"set": {"turns": None}}, "turns: None is no value"),
        (SUPPORT, {"set": {"attacker.zone": [[0, 0], [900, 300]]}}, "a list of plain values"),
        (SUPPORT, {"resume": True}, "needs the folder"),
    ],
)
def test_bad_input_says_what_is_wrong(scenario, options, words):
    with pytest.raises(sandtable.InputError, match=words):
        sandtable.run(scenario, **options)


def test_validate_gives_every_fault_and_raises_nothing():
    validation = sandtable.validate({"include": SUPPORT, "truns": 3, "table": {"width": "wide"}})
    assert not validation
    assert sorted(validation.faults["line"]) == [3, 6]
    assert "2 faults" in repr(validation)
    assert sandtable.validate(SUPPORT).faults.schema == validation.faults.schema


def test_users_text_stays_text_in_frames_and_in_a_notebook():
    hostile = '"></iframe><script>alert(1)</script>'
    objectives = {"007": {"at": [500, 900], "vp": 0, "name": "=1+1"}}
    run = sandtable.run({"include": SUPPORT, "title": hostile, "objectives": objectives}, 5, fit="none")
    assert ("007", "=1+1") in run.objectives.select("objective", "name").rows()
    shown = run._repr_html_()
    assert shown.count("<") == 2
    assert "<script>alert" not in html.unescape(shown)
    assert "&lt;script&gt;" in sandtable.validate({"include": SUPPORT, hostile: 1})._repr_html_()


def test_a_sweep_plays_each_list_as_one_setting_and_keeps_times_as_text():
    armies = [["medium", "infantry"], ["tiger"]]
    sweep = sandtable.sweep("overlord/battle", {"attacker.units": armies}, playouts=5)
    assert sweep.points["attacker.units"].to_list() == ["medium,infantry", "tiger"]
    vary = {"clock.dawn": ["0500", "0600"], "clock.turns": [2]}
    sweep = sandtable.sweep("raging-storm/fighting-micks", vary, playouts=1, fit="none", rows=True)
    assert sweep.playouts.select(list(vary)).rows() == [("0500", 2), ("0600", 2)]


@pytest.mark.parametrize(("ends", "has_fractions"), [((1, 2), False), ((1.0, 2.0), True), ((1, 2.125), True)])
def test_tuning_tries_fractions_between_floats(ends, has_fractions):
    tuning = sandtable.tune("uman/river-crossing", {"command.contact": ends}, playouts=2, fit="none")
    assert any(1 < value < 2 for value in tuning.points["command.contact"]) == has_fractions


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert sandtable.run("overlord/battle", 5, out="~/run").folder == tmp_path / "home/run"
    assert sandtable.open("~/run").playouts.height == sandtable.run("~/run/inputs", 5).playouts.height
