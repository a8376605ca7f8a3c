"""Turns an upload into a portrait, a map or a text's picture, within limits on time and memory."""

import subprocess
import sys
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from PIL import Image

from questhall.http.errors import BadInput, TooLarge
from sheets.portraits import picture_process
from sheets.portraits.picture_process import MB, PORTRAIT, TOO_COSTLY, Kind

MAX_BYTES = PORTRAIT.upload_bytes
LONGEST_WAIT = 20
"""In seconds. The process's limit on CPU time comes first, except on Windows, which has none."""
STORED_CHUNKS = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])
"""The parts of the WebP files that we make, without and with transparency."""


def check_upload_size(size: int, kind: Kind = PORTRAIT) -> None:
    if size > kind.upload_bytes:
        raise TooLarge(f"A {kind.name} can be {kind.upload_bytes // MB} MB at most.", field=kind.name)


def re_encoded(upload: bytes, kind: Kind = PORTRAIT) -> bytes:
    """Make an upload upright and small. None of its bytes are kept, so neither is a location or other hidden data.

    A small file can take gigabytes or minutes to decode, so a process of its own does it, under the system's limits.
    """
    check_upload_size(len(upload), kind)
    command = [sys.executable, "-P", picture_process.__file__, kind.name]
    try:
        process = subprocess.run(command, input=upload, stdout=subprocess.PIPE, timeout=LONGEST_WAIT, check=False)
    except subprocess.TimeoutExpired:
        raise BadInput(TOO_COSTLY, field=kind.name) from None
    if process.returncode == 0:
        return process.stdout
    refused = process.returncode == picture_process.REFUSED
    raise BadInput(process.stdout.decode() if refused else TOO_COSTLY, field=kind.name)


def all_re_encoded(uploads: Iterable[bytes], kind: Kind, seconds: float) -> list[bytes | str]:
    """Give each picture, or why it was refused. They share a process, as starting one takes longer than most do.

    One that we made stays as it is. Raises `TimeoutError` once they have taken that many seconds in all.
    """
    deadline = monotonic() + seconds
    with TemporaryDirectory() as folder:
        paths = []
        for number, upload in enumerate(uploads):
            paths.append(Path(folder, f"{number:06}.webp"))
            paths[-1].with_suffix(".webp" if looks_stored(upload, kind) else ".upload").write_bytes(upload)
        command = [sys.executable, "-P", picture_process.__file__, kind.name, folder]
        while any(Path(folder).glob("*.upload")):
            try:
                subprocess.run(command, stdin=subprocess.DEVNULL, timeout=deadline - monotonic(), check=False)
            except subprocess.TimeoutExpired:
                raise TimeoutError from None
        refusals = [path.with_suffix(".txt") for path in paths]
        return [
            refusal.read_text("utf-8") if refusal.exists() else path.read_bytes()
            for path, refusal in zip(paths, refusals, strict=True)
        ]


def as_stored(upload: bytes) -> bytes:
    """A portrait from an export stays as it is, so that no trip costs it quality."""
    return upload if is_stored(upload) else re_encoded(upload)


def is_stored(upload: bytes) -> bool:
    """Say whether this is a whole picture of the kind that `re_encoded` makes, with nothing else in the file."""
    try:
        return looks_stored(upload, PORTRAIT) and Image.open(BytesIO(upload), formats=["WEBP"]).load() is not None
    except OSError:
        return False


def looks_stored(upload: bytes, kind: Kind) -> bool:
    """Check a file's parts and its size, without decoding it."""
    if len(upload) > kind.stored_bytes or _webp_chunks(upload) not in STORED_CHUNKS:
        return False
    try:
        width, height = size_of(upload)
    except (OSError, Image.DecompressionBombError):
        return False
    return max(width, height) <= kind.stored_side and width * height <= kind.stored_pixels


def size_of(stored: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(stored), formats=["WEBP"]).size


def _webp_chunks(file: bytes) -> list[bytes]:
    """Name a WebP file's parts, or return nothing if anything follows the first three."""
    names: list[bytes] = []
    position = len("RIFF....WEBP")
    while position < len(file) and len(names) < 3:
        names.append(file[position : position + 4])
        size = int.from_bytes(file[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return names if position == len(file) else []
