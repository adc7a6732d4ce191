"""Writing folders, and opening them."""

import tarfile
from pathlib import Path

import pytest

import sandtable

BATTLE = "overlord/battle"


def test_a_saved_run_is_a_folder_that_the_command_goes_on_with(command):
    sandtable.run(BATTLE, 100).save("saved")
    longer = command(f"run {BATTLE} -n 250 --out saved --resume")
    opened = sandtable.open("saved")
    assert opened.summary == longer
    assert opened.playouts.equals(sandtable.run(BATTLE, 250).playouts)


def test_a_file_of_the_users_is_never_replaced():
    Path("mine").mkdir()
    Path("mine/summary.json").write_text("mine")
    with pytest.raises(sandtable.OutputError):
        sandtable.run(BATTLE, 10).save("mine")
    with pytest.raises(sandtable.OutputError):
        sandtable.run(BATTLE, 10, out="mine")
    assert Path("mine/summary.json").read_text() == "mine"


def test_a_result_never_shows_the_figures_of_a_later_run_in_its_folder(monkeypatch, tmp_path):
    first = sandtable.run(BATTLE, 100, out="same")
    second = sandtable.run(BATTLE, 300, out="same")
    monkeypatch.chdir(tmp_path.parent)
    assert (first.vp["count"].sum(), second.playouts.height) == (100, 300)
    with pytest.raises(sandtable.InputError, match="replaced"):
        _ = first.playouts


def test_the_folders_of_a_released_build_open(root):
    with tarfile.open(root / "tests/released/format-1/written.tar.gz") as archive:
        archive.extractall(filter="data")
    run = sandtable.open("folders/run")
    assert run.playouts.height == run.vp["count"].sum() == run.summary["playouts"]
    assert min(run.losses.height, run.objectives.height, run.timeline.height) > 0
    assert run.timeline["time"].dtype.is_numeric() is False
    assert sandtable.open("folders/comparison").deltas.height > 0
    sweep = sandtable.open("folders/sweep")
    assert sweep.points.height == len(sweep.summary["points"])
    with pytest.raises(sandtable.InputError, match="another build"):
        run.replay(0)
    with pytest.raises(sandtable.InputError, match="unfinished"):
        sandtable.open("folders/checkpoint")


@pytest.mark.parametrize(("content", "words"), [("{", "damaged"), ('{"format": 2}', "format 2")])
def test_a_folder_that_cannot_be_read_is_named(content, words):
    sandtable.run(BATTLE, 10, out="run")
    Path("run/summary.json").write_text(content)
    with pytest.raises(sandtable.InputError, match=words) as raised:
        sandtable.open("run")
    assert raised.value.file.endswith("summary.json")
    with pytest.raises(sandtable.InputError, match="no such folder"):
        sandtable.open("gone")


@pytest.mark.parametrize(("file", "table"), [("playouts.parquet", "playouts"), ("vp.csv", "vp")])
def test_a_table_that_has_been_emptied_is_named(file, table):
    sandtable.run(BATTLE, 10, out="run")
    Path("run", file).write_bytes(b"")
    with pytest.raises(sandtable.InputError, match=f"{file}: it is damaged"):
        getattr(sandtable.open("run"), table)
