"""What happens while a call plays: other threads, progress and Ctrl-C."""

import _thread
import json
import multiprocessing
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sandtable

CAMPAIGN = "overlord/campaign"
ENDLESS = {"playouts": "1000M", "fit": "none"}


class Watcher:
    """A standard error that presses Ctrl-C once it has been shown some progress."""

    def __init__(self):
        self.lines = []

    def write(self, line):
        self.lines.append(line)
        if "playouts" in line and " 0 playouts" not in line and not getattr(self, "has_pressed", False):
            self.has_pressed = True
            _thread.interrupt_main()

    def flush(self):
        pass

    def isatty(self):
        return True


def interrupted(call):
    watcher = Watcher()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt) as raised:
        patch.setattr(sys, "stderr", watcher)
        call()
    assert watcher.lines[-1].strip() == ""
    return raised.value.result


def fingerprint(seed):
    return sandtable.compare("overlord/battle", "attacker.modifier=1", playouts=500, seed=seed).summary[
        "base"
    ]["fingerprint"]


def resumed(folder):
    sandtable.run("overlord/battle", 100, out=folder)
    return sandtable.run("overlord/battle", 200, out=folder, resume=True).summary["fingerprint"]


def test_ctrl_c_gives_the_playouts_that_are_done_and_the_next_call_plays_on():
    part = interrupted(lambda: sandtable.run(CAMPAIGN, **ENDLESS, out="night"))
    done = part.summary["playouts"]
    assert (part.summary["stopped"], part.playouts.height) == ("interrupt", done)
    resumed = sandtable.run(CAMPAIGN, done + 70, fit="none", out="night", resume=True)
    assert resumed.playouts.equals(sandtable.run(CAMPAIGN, done + 70, fit="none").playouts)


def test_ctrl_c_over_a_finished_run_keeps_that_and_gives_the_new_rows():
    sandtable.run(CAMPAIGN, 10, fit="none", out="night")
    part = interrupted(lambda: sandtable.run(CAMPAIGN, **ENDLESS, out="night"))
    assert part.playouts["playout"].to_list() == list(range(part.summary["playouts"]))
    assert part.replay(0).outcome == part.playouts.row(0, named=True)
    assert sandtable.open("night").playouts.height == 10


def test_ctrl_c_keeps_the_rows_of_a_sweep_and_the_events_so_far():
    vary = {"rulings.ties_to_attacker": [True, False]}
    finished = sandtable.sweep(CAMPAIGN, vary, playouts=10, fit="none", rows=True, out="sweep")
    part = interrupted(lambda: sandtable.sweep(CAMPAIGN, vary, **ENDLESS, rows=True, out="sweep"))
    assert part.playouts.height == part.points["playouts"].item()
    assert (part.folder.name, finished.playouts.height) == ("interrupted-1", 20)
    events = interrupted(lambda: sandtable.events(CAMPAIGN, **ENDLESS))
    assert events.equals(sandtable.events(CAMPAIGN, events["playout"].max() + 1, fit="none"))


def test_nothing_is_printed_away_from_a_terminal(capfd):
    sandtable.run(CAMPAIGN, 5000, fit="none")
    assert capfd.readouterr() == ("", "")


def test_other_threads_run_while_a_call_plays():
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(sandtable.run, CAMPAIGN, **ENDLESS, max_time=1, threads=1, out="run")
        # The checkpoint is there only while it plays.
        while not Path("run/sandtable-checkpoint").exists():
            assert not playing.done()
            time.sleep(0.001)
        assert list(pool.map(fingerprint, [1, 2, 3])) == [fingerprint(seed) for seed in [1, 2, 3]]


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::RuntimeWarning")
def test_a_forked_process_can_play_and_resume():
    ours = [fingerprint(1), resumed("ours")]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        theirs = [pool.apply_async(fingerprint, [1]), pool.apply_async(resumed, ["theirs"])]
        assert [answer.get(timeout=60) for answer in theirs] == ours


def test_the_wheels_command_reports_on_ctrl_c_as_the_binary_does(program):
    line = f"run {CAMPAIGN} -n 1000M --fit none --out run --json"
    with subprocess.Popen([program, *line.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        while not Path("run/sandtable-checkpoint").exists():
            assert child.poll() is None
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        printed, notes = child.communicate()
    assert (child.returncode, json.loads(printed)["stopped"]) == (130, "interrupt")
    assert b"Traceback" not in notes
