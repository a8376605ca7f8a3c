"""Turns an upload into a portrait, within limits on time and memory."""

import subprocess
import sys
from io import BytesIO

from PIL import Image

from questhall.http.errors import BadInput, TooLarge
from sheets.portraits import picture_process
from sheets.portraits.picture_process import STORED_SIZE, TOO_COSTLY

MAX_BYTES = 10 * 1024 * 1024
MAX_STORED_BYTES = 1024 * 1024
LONGEST_WAIT = 20
"""In seconds. The process's limit on CPU time comes first, except on Windows, which has none."""
STORED_CHUNKS = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])
"""The parts of the WebP files that we make, without and with transparency."""


def check_upload_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("A portrait can be 10 MB at most.", field="portrait")


def re_encoded(upload: bytes) -> bytes:
    """Make an upload upright and small. None of its bytes are kept, so neither is a location or other hidden data.

    A small file can take gigabytes or minutes to decode, so a process of its own does it, under the system's limits.
    """
    check_upload_size(len(upload))
    command = [sys.executable, "-P", picture_process.__file__]
    try:
        process = subprocess.run(command, input=upload, stdout=subprocess.PIPE, timeout=LONGEST_WAIT, check=False)
    except subprocess.TimeoutExpired:
        raise BadInput(TOO_COSTLY, field="portrait") from None
    if process.returncode == 0:
        return process.stdout
    refused = process.returncode == picture_process.REFUSED
    raise BadInput(process.stdout.decode() if refused else TOO_COSTLY, field="portrait")


def as_stored(upload: bytes) -> bytes:
    """A portrait from an export stays as it is, so that no trip costs it quality."""
    return upload if is_stored(upload) else re_encoded(upload)


def is_stored(upload: bytes) -> bool:
    """Say whether this is a whole picture of the kind that `re_encoded` makes, with nothing else in the file."""
    if len(upload) > MAX_STORED_BYTES or _webp_chunks(upload) not in STORED_CHUNKS:
        return False
    try:
        image = Image.open(BytesIO(upload), formats=["WEBP"])
        return max(image.size) <= max(STORED_SIZE) and image.load() is not None
    except (OSError, Image.DecompressionBombError):
        return False


def _webp_chunks(file: bytes) -> list[bytes]:
    """Name a WebP file's parts, or return nothing if anything follows the first three."""
    names: list[bytes] = []
    position = len("RIFF....WEBP")
    while position < len(file) and len(names) < 3:
        names.append(file[position : position + 4])
        size = int.from_bytes(file[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return names if position == len(file) else []
