from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANDTABLE_CACHE", str(tmp_path / "fits"))


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def archive(root):
    """What `packaging/build.py` made for this machine."""
    (found,) = [*root.glob("dist/*.tar.gz"), *root.glob("dist/*.zip")]
    return found
