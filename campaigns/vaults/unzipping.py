"""Reads a zip that anyone may have made, within limits that don't rest on what it says of itself."""

import re
import struct
import unicodedata
import zlib
from contextlib import suppress
from functools import partial
from io import SEEK_END
from stat import S_ISLNK
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from questhall.http.errors import BadInput, TooLarge
from questhall.http.json_files import MB

LARGEST_ZIP = 50 * MB
MOST_UNPACKED = 200 * MB
MOST_ENTRIES = 20_000
LONGEST_QUOTED = 300

ENTRY_MARK = b"PK\x01\x02"
IS_ENCRYPTED, IS_UTF8, UNICODE_PATH = 0x1, 0x800, 0x7075
OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)


class Entry(NamedTuple):
    path: str
    """With forward slashes, and none at either end."""
    is_folder: bool
    header: ZipInfo

    @property
    def is_shortcut(self) -> bool:
        return S_ISLNK(self.header.external_attr >> 16 & 0xFFFF)


class Zip:
    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, SEEK_END)
        check_zip_size(size)
        _check_count(file)
        try:
            self._zip = ZipFile(file)
        except DAMAGE:
            raise BadInput("That isn't a whole zip file. Zip the vault's folder, and send that.") from None
        headers = self._zip.infolist()
        self.comment = self._zip.comment
        self.entries = [entry for entry in map(_entry, headers) if entry.path]
        if sum(header.file_size for header in headers) > MOST_UNPACKED:
            raise TooLarge(f"A vault can be {MOST_UNPACKED // MB} MB at most once it is unpacked.")
        if sum(header.compress_size for header in headers) > size:
            raise BadInput("This zip is damaged: its files overlap, or it was cut short.")

    def read(self, entry: Entry) -> bytes:
        """Unpack no more than the size that was counted. A file that is really longer then fails its checksum."""
        try:
            with self._zip.open(entry.header) as file:
                return file.read(entry.header.file_size + 1)
        except DAMAGE:
            raise BadInput(f"This zip is damaged: {quoted(entry.path)} isn't as its header says.") from None


def check_zip_size(size: int) -> None:
    if size > LARGEST_ZIP:
        raise TooLarge(f"A zipped vault can be {LARGEST_ZIP // MB} MB at most.")


def quoted(path: str) -> str:
    return f"“{path}”" if len(path) <= LONGEST_QUOTED else f"“…{path[-LONGEST_QUOTED:]}”"


def _check_count(file: IO[bytes]) -> None:
    """`ZipFile` would first load every entry, of a million or so, and the count that a zip gives can be false."""
    file.seek(0)
    if sum(block.count(ENTRY_MARK) for block in iter(partial(file.read, MB), b"")) > MOST_ENTRIES:
        raise TooLarge(f"A zipped vault can have {MOST_ENTRIES:,} files and folders at most.")


def _entry(header: ZipInfo) -> Entry:
    name = unicodedata.normalize("NFC", _name_of(header)).replace("\\", "/").replace("\0", "")
    if OUTSIDE.search(name):
        raise BadInput(f"This zip names a path outside itself: {quoted(name)}.")
    if header.flag_bits & IS_ENCRYPTED:
        raise BadInput("This zip has a password. Zip the vault again without one.")
    # The library can't stop the other methods at a size.
    if header.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInput(
            f"{quoted(name)} is packed in an unusual way. Zip the vault again with “Deflate”, the usual one."
        )
    return Entry("/".join(part for part in name.split("/") if part not in ("", ".")), name.endswith("/"), header)


def _name_of(header: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so. Some Windows programs put it in an extra field, beside a DOS name."""
    if header.flag_bits & IS_UTF8:
        return header.filename
    extra, position = header.extra, 0
    with suppress(UnicodeError):
        while position + 4 <= len(extra):
            kind, size = struct.unpack_from("<HH", extra, position)
            if kind == UNICODE_PATH:
                # After a version and a checksum.
                return extra[position + 9 : position + 4 + size].decode() or header.filename
            position += 4 + size
        return header.filename.encode("cp437").decode()
    return header.filename
