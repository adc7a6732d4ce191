import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch, tmp_path_factory):
    """Each test has an empty working folder. They share one cache of fits."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANDTABLE_CACHE", str(tmp_path_factory.getbasetemp() / "fits"))


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def program():
    """The command that the wheel installed."""
    return str(Path(sys.executable).with_name("sandtable"))


@pytest.fixture
def command(program):
    def run(line):
        done = subprocess.run([program, *line.split(), "--json"], capture_output=True, check=True)
        return json.loads(done.stdout)

    return run
