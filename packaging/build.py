"""Builds the wheel and the plain archive for this machine, and writes their checksums beside them.

    python packaging/build.py [--portable] [FOLDER]

It needs Rust and maturin. On Linux, `--portable` links against an old glibc, and needs cargo-zigbuild too.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# That of manylinux2014, which is the oldest that Rust supports.
GLIBC = "2.17"
PAPERS = ["README.md", "CHANGELOG.md", "LICENSE", "cluster", "docs", "reports"]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build_wheel(folder: Path, uses_zig: bool) -> None:
    portable = ["--zig", "--compatibility", "manylinux_" + GLIBC.replace(".", "_")] if uses_zig else []
    output_of("maturin", "build", "--release", "--out", str(folder), *portable)


def build_command(target: str, uses_zig: bool) -> Path:
    how = ["zigbuild", "--target", f"{target}.{GLIBC}"] if uses_zig else ["build"]
    # With both packages named, their dependencies have the features that the wheel's had, and are built once.
    what = ["--package", "sandtable", "--package", "sandtable-python", "--bin", "sandtable"]
    lines = output_of(
        "cargo", *how, *what, "--release", "--locked", "--message-format=json-render-diagnostics"
    )
    messages = [json.loads(line) for line in lines.splitlines()]
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def pack(command: Path, name: str, folder: Path) -> None:
    """The archive unpacks to one folder, which has the command and the manual."""
    with tempfile.TemporaryDirectory() as scratch:
        inside = Path(scratch, name)
        inside.mkdir()
        shutil.copy(command, inside)
        for paper in PAPERS:
            if (ROOT / paper).is_dir():
                shutil.copytree(ROOT / paper, inside / paper, ignore=shutil.ignore_patterns("runs"))
            else:
                shutil.copy(ROOT / paper, inside)
        shutil.make_archive(str(folder / name), "zip" if sys.platform == "win32" else "gztar", scratch, name)


def write_checksum(file: Path) -> None:
    """As `sha256sum --check` reads it."""
    line = f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
    file.with_name(f"{file.name}.sha256").write_bytes(line.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "dist")
    parser.add_argument("--portable", action="store_true")
    arguments = parser.parse_args()
    uses_zig = arguments.portable and sys.platform == "linux"
    target = output_of("rustc", "--print", "host-tuple").strip()
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch)
        build_wheel(built, uses_zig)
        pack(build_command(target, uses_zig), f"sandtable-{target}", built)
        for file in list(built.iterdir()):
            write_checksum(file)
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for file in built.iterdir():
            print(shutil.copy(file, arguments.folder))


if __name__ == "__main__":
    main()
