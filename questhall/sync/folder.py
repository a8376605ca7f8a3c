"""Reads and writes the character files. A write is all or nothing, and gives way to an edit made since the read."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from questhall.sync.documents import decode, encode
from questhall.sync.errors import Problem
from questhall.sync.names import free_path
from rules.documents import Document

SET_ASIDE = "set-aside"
SCRATCH = ".questhall-writing"


@dataclass(frozen=True)
class File:
    path: Path
    raw: bytes
    document: Document

    @property
    def name(self) -> str:
        return self.path.name

    def rewrite(self, document: Document) -> "File":
        raw = encode(document)
        if b"\r" in self.raw:
            raw = raw.replace(b"\n", b"\r\n")
        _put(self.path.resolve(), raw, self.raw)
        return File(self.path, raw, document)

    def remove(self) -> None:
        _expect(self.path, self.raw)
        self.path.unlink()


def scan(folder: Path) -> tuple[list[File], dict[str, str]]:
    """Read the folder's files, and say what is wrong with each that can't be read."""
    files, unreadable = [], {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() != ".json" or path.name.startswith(".") or path.is_dir():
            continue
        try:
            if path.name != path.name.encode(errors="replace").decode():
                raise Problem("Its name isn't valid Unicode. Rename it.")
            raw = path.read_bytes()
            files.append(File(path, raw, decode(raw)))
        except (Problem, OSError) as error:
            unreadable[path.name] = str(error)
    return files, unreadable


def add(folder: Path, document: Document) -> str:
    path = free_path(folder, document["name"])
    _put(path, encode(document), None)
    return path.name


def set_aside(path: Path) -> str:
    """Moves a file to where it isn't synced, and says where."""
    aside = path.parent / SET_ASIDE
    aside.mkdir(exist_ok=True)
    return f"{SET_ASIDE}/{path.rename(free_path(aside, path.stem)).name}"


def _put(path: Path, raw: bytes, expected: bytes | None) -> None:
    scratch = path.with_name(SCRATCH)
    scratch.unlink(missing_ok=True)
    try:
        with scratch.open("xb") as output:
            if expected is not None and path.exists():
                shutil.copymode(path, scratch)
            output.write(raw)
            output.flush()
            os.fsync(output.fileno())
        _expect(path, expected)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _expect(path: Path, raw: bytes | None) -> None:
    if (path.read_bytes() if path.exists() else None) != raw:
        raise Problem("It changed during the sync, so it was left alone. Sync again.")
