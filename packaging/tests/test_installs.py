"""Each way to install, followed by the README's run. `packaging/build.py` must have filled `dist`."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


def assert_plays(program, root):
    """With no compiler on the path, it plays the README's run, and gives the README's fingerprint."""
    readme = (root / "README.md").read_text(encoding="utf-8")
    line = re.search(r"^\$ sandtable (.*)", readme, re.MULTILINE)[1]
    bare = {**os.environ, "PATH": str(program.parent)}
    summary = json.loads(run(program, *line.split(), "--json", env=bare))
    assert f"Fingerprint  {summary['fingerprint']}" in readme
    (report,) = Path().glob("reports/runs/*/report.html")
    assert "Favours the British side" in report.read_text(encoding="utf-8")
    run(program, "new", "hamlet", "--system", "lightning-war")
    assert run(program, "validate", "hamlet").startswith("No faults")


def assert_is_stripped(pattern):
    if sys.platform == "linux":
        file = next(Path().glob(pattern))
        assert ".symtab" not in run("readelf", "--sections", file)


def assert_has_its_checksum(file):
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    assert file.with_name(f"{file.name}.sha256").read_text() == f"{digest}  {file.name}\n"


def installed(*what, **options):
    """Installs into a new environment, and gives the folder of its programs."""
    venv.create("env", with_pip=True)
    programs = Path("env", "Scripts" if sys.platform == "win32" else "bin").absolute()
    run(programs / "python", "-m", "pip", "install", "--quiet", *what, **options)
    script = "import sandtable; print(sandtable.run('overlord/battle', 50).playouts.height)"
    assert run(programs / "python", "-c", script) == "50\n"
    return programs


def test_the_wheel(root):
    (wheel,) = root.glob("dist/*.whl")
    assert "-abi3-" in wheel.name
    assert_has_its_checksum(wheel)
    assert_plays(installed("--only-binary=:all:", wheel) / "sandtable", root)
    assert_is_stripped("env/**/sandtable/_native*.so")


def test_the_archive(root, archive):
    assert_has_its_checksum(archive)
    shutil.unpack_archive(archive, "unpacked")
    (program,) = Path("unpacked").absolute().glob("*/sandtable*")
    assert_plays(program, root)
    assert (program.parent / "docs/guide/README.md").is_file()
    assert_is_stripped("unpacked/*/sandtable")


def test_a_git_url(root, tmp_path):
    # The working tree gets a repository of its own, so that uncommitted work is tested too.
    git = ["git", f"--git-dir={tmp_path / 'source'}", f"--work-tree={root}"]
    run("git", "init", "--quiet", "--bare", "source")
    run(*git, "add", "--all", cwd=root)
    run(
        *git,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "--quiet",
        "--message=All",
    )
    # It shares the checkout's build folder, so that the dependencies are compiled once.
    sharing = {"CARGO_TARGET_DIR": str(root / "target"), **os.environ}
    assert_plays(installed(f"git+{(tmp_path / 'source').as_uri()}", env=sharing) / "sandtable", root)
