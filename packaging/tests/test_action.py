"""The GitHub Action's own steps, run as a runner would, against a release in a local folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

SUITE = 'format = 1\n[[case]]\nname = "battle"\nscenario = "overlord/battle"\nplayouts = 20000\n'


@pytest.fixture
def step(root, tmp_path):
    steps = {
        step.get("id"): step for step in yaml.safe_load((root / "action.yml").read_text())["runs"]["steps"]
    }
    context = {
        "github.server_url": tmp_path.as_uri(),
        "github.action_repository": "owner/sandtable",
        "github.action_ref": "v1",
        "inputs.suite": "my odds.toml",
        "inputs.junit": "",
        "inputs.command": "",
    }
    runner = {
        "GITHUB_ACTION_PATH": str(root),
        "GITHUB_OUTPUT": str(tmp_path / "output"),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "RUNNER_TEMP": str(tmp_path / "temp"),
        "ImageOS": "",
        "RUNNER_OS": "Linux",
        "RUNNER_ARCH": {"x86_64": "X64", "aarch64": "ARM64"}[os.uname().machine],
    }

    def run(name, **inputs):
        values = context | {f"inputs.{key}": value for key, value in inputs.items()}
        own = {
            key: re.sub(r"\$\{\{ (\S+) \}\}", lambda found: values[found[1]], text)
            for key, text in steps[name].get("env", {}).items()
        }
        Path("summary").write_text("")
        return subprocess.run(["bash", "-ec", steps[name]["run"]], env=os.environ | runner | own).returncode

    return run


@pytest.fixture
def release(archive):
    folder = Path("owner/sandtable/releases/download/v1")
    folder.mkdir(parents=True)
    shutil.copy(archive, folder)
    shutil.copy(f"{archive}.sha256", folder / "SHA256SUMS")
    return folder


def test_it_installs_a_release_and_writes_each_ending_to_the_summary(step, release):
    assert step("install") == 0
    assert step("check") == 2
    assert "cannot read my odds.toml" in Path("summary").read_text()
    Path("my odds.toml").write_text(SUITE)
    subprocess.run(["temp/sandtable/bin/sandtable", "check", "my odds.toml", "--update"], check=True)
    assert step("check") == 0
    passed = Path("summary").read_text()
    Path("my odds.toml").write_text(SUITE + 'set = { "attacker.modifier" = -3 }\n')
    shutil.move("temp/sandtable/bin/sandtable", "own")
    assert step("check", junit="test results.xml", command="./own") == 1
    assert "battle" in passed
    assert "attacker.modifier" in Path("summary").read_text()
    assert "<failure" in Path("test results.xml").read_text()


def test_it_refuses_an_archive_with_the_wrong_checksum(step, release, archive):
    (release / "SHA256SUMS").write_text(f"{'0' * 64}  {archive.name}\n")
    assert step("install") == 1
    assert not Path("temp").exists()


def test_without_a_release_it_builds_its_source_under_a_name_for_the_cache(step, root, tmp_path, monkeypatch):
    Path("cargo").write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/asked\n')
    Path("cargo").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert (step("source"), step("install")) == (0, 0)
    assert (
        Path("asked")
        .read_text()
        .startswith(f"install --locked --path {root} --root {tmp_path}/temp/sandtable ")
    )
    assert re.fullmatch(r"hash=[0-9a-f]{40}\n", Path("output").read_text())


def test_the_guides_workflow_gives_the_inputs_that_are_required(root):
    page = (root / "docs/guide/guard-it-in-ci.md").read_text()
    workflow = yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    inputs = yaml.safe_load((root / "action.yml").read_text())["inputs"]
    required = {name for name, about in inputs.items() if about.get("required")}
    assert set(workflow["jobs"]["odds"]["steps"][-1]["with"]) == required
