"""Which events one stream carries."""

import json
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from questhall.live.models import Event
from questhall.live.publishing import ACCESS, INBOX

# A sheet is told of these too, as house rules and encounters change how it reads.
TABLE_WIDE = "campaign"
# Any change to one of these may add to a member's inbox, or settle something in it.
INBOX_SOURCES = {TABLE_WIDE, INBOX, "mission", "clan", "proposal"}


class Notice(NamedTuple):
    """An event, as the hub passes it round."""

    number: int
    type: str
    object_id: UUID
    table_id: UUID | None
    secret: bool
    frame: bytes
    user_id: UUID | None = None

    @classmethod
    def of(cls, event: Event) -> "Notice":
        text = frame(event.number, event.type, event.object_id, event.version)
        return cls(event.number, event.type, event.object_id, event.table_id, event.secret, text, event.user_id)


def frame(number: int, event_type: str, object_id: UUID, version: int) -> bytes:
    data = json.dumps({"type": event_type, "id": str(object_id), "version": version})
    return f"id: {number}\ndata: {data}\n\n".encode()


@dataclass(frozen=True, slots=True)
class InboxScope:
    """What one user's inbox depends on."""

    tables: frozenset[UUID] = frozenset()
    run_tables: frozenset[UUID] = frozenset()
    """They are a GM at these."""
    characters: frozenset[UUID] = frozenset()


NO_INBOX = InboxScope()


@dataclass(frozen=True, slots=True)
class Audience:
    """A user who may read a table, or one character at it, and who may also follow their inbox."""

    user_id: UUID
    table_id: UUID | None
    character_id: UUID | None
    sees_secrets: bool
    inbox: InboxScope = NO_INBOX

    @property
    def keys(self) -> set[UUID]:
        return {key for key in (self.user_id, self.table_id, self.character_id) if key} | self.inbox.tables

    @property
    def subject(self) -> UUID:
        return self.character_id or self.table_id or self.user_id

    def frames_for(self, notice: Notice) -> list[bytes]:
        if notice.type == ACCESS or notice.user_id not in (None, self.user_id):
            return []
        frames = [notice.frame] if self._wants(notice) else []
        return [*frames, frame(notice.number, INBOX, self.user_id, 0)] if self._changes_inbox(notice) else frames

    def _wants(self, notice: Notice) -> bool:
        if notice.type == INBOX or (notice.secret and not self.sees_secrets):
            return False
        at_table = self.table_id is not None and notice.table_id == self.table_id
        if self.character_id:
            return notice.object_id == self.character_id or (at_table and notice.type == TABLE_WIDE)
        return at_table

    def _changes_inbox(self, notice: Notice) -> bool:
        is_gm = notice.table_id in self.inbox.run_tables
        if notice.table_id not in self.inbox.tables or (notice.secret and not is_gm):
            return False
        if notice.type == "character":
            return is_gm or notice.object_id in self.inbox.characters
        return notice.type in INBOX_SOURCES
