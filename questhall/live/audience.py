"""Which events one stream carries."""

import json
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from questhall.live.models import Event
from questhall.live.publishing import ACCESS

# A sheet is told of these too, as house rules and encounters change how it reads.
TABLE_WIDE = "campaign"


class Notice(NamedTuple):
    """An event, as the hub passes it round."""

    number: int
    type: str
    object_id: UUID
    table_id: UUID | None
    secret: bool
    frame: bytes

    @classmethod
    def of(cls, event: Event) -> "Notice":
        text = frame(event.number, event.type, event.object_id, event.version)
        return cls(event.number, event.type, event.object_id, event.table_id, event.secret, text)


def frame(number: int, event_type: str, object_id: UUID, version: int) -> bytes:
    data = json.dumps({"type": event_type, "id": str(object_id), "version": version})
    return f"id: {number}\ndata: {data}\n\n".encode()


@dataclass(frozen=True, slots=True)
class Audience:
    """A user who may read a table, or one character at it."""

    user_id: UUID
    table_id: UUID | None
    character_id: UUID | None
    sees_secrets: bool

    @property
    def keys(self) -> set[UUID]:
        return {key for key in (self.user_id, self.table_id, self.character_id) if key}

    @property
    def subject(self) -> UUID:
        subject = self.character_id or self.table_id
        assert subject
        return subject

    def wants(self, notice: Notice) -> bool:
        if notice.type == ACCESS or (notice.secret and not self.sees_secrets):
            return False
        at_table = self.table_id is not None and notice.table_id == self.table_id
        if self.character_id:
            return notice.object_id == self.character_id or (at_table and notice.type == TABLE_WIDE)
        return at_table
