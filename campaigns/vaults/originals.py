"""What an export had to change for Obsidian's sake, so that an import can change it back.

It is kept in each entry's comment in the zip, where no editor shows it. A zip without it imports as any vault does.
"""

from typing import Annotated
from zipfile import ZipInfo

from pydantic import BaseModel, StringConstraints, ValidationError

from rules.fields import TEXT_PATTERN

EXPORTED = b"A vault from Questhall"
"""The comment on the whole zip."""
LONGEST_COMMENT = 65_535

Words = Annotated[str, StringConstraints(pattern=TEXT_PATTERN)]


class Original(BaseModel):
    checksum: int
    """Of the file as it was exported."""
    path: Annotated[Words, StringConstraints(max_length=1000)] = ""
    """A picture's."""
    links: dict[int, Words] = {}
    """As they were typed, by where each now starts in the note's text."""

    def comment(self) -> bytes:
        written = self.model_dump_json(exclude_defaults=True).encode()
        return written if len(written) <= LONGEST_COMMENT else Original(checksum=self.checksum).comment()


def original_of(header: ZipInfo) -> Original | None:
    """Read an entry's comment, if it is ours and the file hasn't been edited since."""
    try:
        original = Original.model_validate_json(header.comment) if header.comment else None
    except ValidationError:
        return None
    return original if original and original.checksum == header.CRC else None
