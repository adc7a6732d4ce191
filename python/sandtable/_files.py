"""The files of a result, which outlive its folder."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import Any

from ._errors import OutputError, file_error

MANIFEST = "manifest.json"
LEDGER = "ledger.json"
CHECKPOINT = "sandtable-checkpoint"
_FORMAT = 1


def _stamp(path: Path) -> tuple[int, int] | None:
    """What changes when a file is written again."""
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


class Files:
    """What sandtable wrote in a folder, held in memory. A kept folder's rows stay on the disk."""

    def __init__(self, folder: Path, is_kept: bool) -> None:
        self.folder = folder.absolute() if is_kept else None
        self._contents: dict[str, bytes] = {}
        self._rows: dict[str, tuple[Path, tuple[int, int] | None]] = {}
        self._contents[MANIFEST] = (folder / MANIFEST).read_bytes()
        names = self.document(MANIFEST)["files"]
        if folder.name == CHECKPOINT:
            # Its manifest lists only what is drawn.
            others = [folder / LEDGER, *folder.glob("*.parquet"), *folder.glob("inputs/*")]
            names += [path.relative_to(folder).as_posix() for path in others]
        for name in names:
            path = folder / name
            if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
                continue
            if path.suffix == ".parquet" and is_kept:
                self._rows[name] = (path.absolute(), _stamp(path))
            else:
                self._contents[name] = path.read_bytes()

    def __contains__(self, name: str) -> bool:
        return name in self._contents or name in self._rows

    def place(self, name: str) -> str:
        """A file's name in messages."""
        return name if self.folder is None else str(self.folder / name)

    def content(self, name: str) -> bytes:
        if name not in self._contents:
            raise file_error(self.place(name), "the result has no such file")
        return self._contents[name]

    def document(self, name: str) -> dict[str, Any]:
        """A JSON file of a format that this version reads."""
        try:
            document: dict[str, Any] = json.loads(self.content(name))
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise file_error(self.place(name), f"it is damaged: {error}") from None
        found = document.get("format") if isinstance(document, dict) else None
        if found != _FORMAT:
            raise file_error(
                self.place(name), f"it has format {found}, and this sandtable reads format {_FORMAT}"
            )
        return document

    def rows(self, name: str) -> bytes | Path:
        """Where to read a Parquet file from."""
        if name not in self._rows:
            return self.content(name)
        path, stamp = self._rows[name]
        if _stamp(path) != stamp:
            raise file_error(path, "it has been replaced or removed since this result was made")
        return path

    def write(self, folder: Path, under: str = "") -> None:
        """Writes those whose names start with `under` into a folder that is new or empty."""
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise OutputError(f"cannot write {folder}: something is there already")
        sources = {name: self.rows(name) for name in [*self._contents, *self._rows] if name.startswith(under)}
        for name, source in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(source, Path):
                shutil.copyfile(source, folder / name)
            else:
                (folder / name).write_bytes(source)
