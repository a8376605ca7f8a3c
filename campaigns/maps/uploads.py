"""Turns an upload into a map, within limits on time and memory."""

import re
from binascii import Error as NotBase64
from binascii import a2b_base64
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from questhall.http.bodies import NOT_UTF8, json_value
from questhall.http.errors import BadInput, TooLarge
from questhall.http.heavy_work import heavy_work
from rules.checkpoints import TooMuchWork, time_limit
from rules.space.board import Board
from rules.space.vtt import VttFile
from rules.validation import Malformed, parse
from sheets.portraits.picture_process import MAP, UNREADABLE
from sheets.portraits.pictures import check_upload_size, re_encoded

MOST_VALUES = 300_000
"""A point of a wall is three."""
MOST_SECONDS_ON_WALLS = 3
LONGEST_WAIT = 15
"""In seconds. The page that sends a map is often running a forecast, and a large file is slow to send again."""
STARTS_AS_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*[{\[]")
NOT_A_MAP = "That is neither a whole JPEG, PNG, WebP or GIF picture nor a Universal VTT file."
TOO_INTRICATE = "This map's walls are too intricate to read. Export it with fewer, or upload only its picture."


class UploadedMap(NamedTuple):
    fingerprint: bytes
    image: bytes | None
    board: Board | None = None
    """Only a Universal VTT file has one."""
    extent: tuple[float, float] | None = None
    """How many squares its picture covers, across and down."""


def read_map(size: int, read: Callable[[int], bytes]) -> UploadedMap:
    """Read a picture or a Universal VTT file. Call it before any transaction, as it can take seconds."""
    check_upload_size(size, MAP)
    # Until its turn comes, an upload waits on disk.
    with heavy_work(LONGEST_WAIT):
        upload = read(MAP.upload_bytes + 1)
        check_upload_size(len(upload), MAP)
        fingerprint = sha256(upload).digest()
        if upload.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise BadInput(NOT_UTF8, field="map")
        if not STARTS_AS_JSON.match(upload):
            return UploadedMap(fingerprint, _picture(upload, NOT_A_MAP))
        file = _vtt_file(upload)
        del upload
        board, extent = _board_of(file), file.resolution.map_size
        return UploadedMap(fingerprint, _picture_in(file) if file.image else None, board, (extent.x, extent.y))


def _vtt_file(upload: bytes) -> VttFile:
    # Base64 has none of these marks, so they bound what parsing would build.
    if sum(map(upload.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise TooLarge(TOO_INTRICATE, field="map")
    try:
        return parse(VttFile, json_value(upload.removeprefix(BOM_UTF8), MOST_VALUES))
    except (BadInput, Malformed) as fault:
        raise BadInput(f"That can't be read as a Universal VTT file. {fault}", field="map") from None


def _board_of(file: VttFile) -> Board:
    try:
        with time_limit(MOST_SECONDS_ON_WALLS):
            return file.board()
    except TooMuchWork:
        raise BadInput(TOO_INTRICATE, field="map") from None
    except Malformed as fault:
        raise BadInput(str(fault), field="map") from None


def _picture_in(file: VttFile) -> bytes:
    damaged = "The picture in that Universal VTT file is damaged, or isn't a JPEG, PNG, WebP or GIF."
    try:
        # Some exporters write a data: address, and some leave the padding out.
        picture = a2b_base64(file.image.rpartition(",")[2] + "==")
    except (NotBase64, ValueError):
        raise BadInput(damaged, field="map") from None
    file.image = ""
    return _picture(picture, damaged)


def _picture(upload: bytes, if_unreadable: str) -> bytes:
    try:
        return re_encoded(upload, MAP)
    except BadInput as refusal:
        raise BadInput(refusal.message.replace(UNREADABLE, if_unreadable), field="map") from None
