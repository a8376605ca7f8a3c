"""Reading an uploaded picture, within limits on time and memory."""

from collections.abc import Callable
from hashlib import sha256

from questhall.http.heavy_work import heavy_work
from sheets.portraits.picture_process import Kind
from sheets.portraits.pictures import check_upload_size, re_encoded

LONGEST_WAIT = 15
"""In seconds. Several pictures are often dropped at once, and a large file is slow to send again."""


def read_upload(size: int, read: Callable[[int], bytes], kind: Kind) -> tuple[bytes, bytes]:
    """Give an upload as it will be stored, and its fingerprint. Call it before any transaction, as it is slow."""
    check_upload_size(size, kind)
    # Until its turn comes, an upload waits on disk.
    with heavy_work(LONGEST_WAIT):
        upload = read(kind.upload_bytes + 1)
        return re_encoded(upload, kind), sha256(upload).digest()
