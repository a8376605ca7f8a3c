"""File names that work on Windows, macOS and Linux, whatever a character is called."""

import re
import unicodedata
from itertools import count
from pathlib import Path

MAX_BYTES = 120
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def free_path(folder: Path, name: str) -> Path:
    taken = {_folded(path.name) for path in folder.iterdir()}
    stem = _stem(name)
    names = (f"{stem}.json" if number == 1 else f"{stem} ({number}).json" for number in count(1))
    return folder / next(name for name in names if _folded(name) not in taken)


def _stem(name: str) -> str:
    plain = "".join(letter if letter.isprintable() and letter not in '<>:"/\\|?*' else " " for letter in name)
    stem = " ".join(plain.split()).encode()[:MAX_BYTES].decode(errors="ignore").strip(" .-~") or "Character"
    return f"_{stem}" if DEVICE.match(stem) else stem


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
