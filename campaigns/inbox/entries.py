"""An inbox entry, and whose inbox is being worked out. No entry is stored, so each goes as soon as it is done."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal
from uuid import UUID, uuid5

from campaigns.expeditions import gm_ids, gm_of
from campaigns.models import Mission
from campaigns.shapes import View
from questhall.accounts.models import User
from questhall.databases.compiled_queries import USER, CompiledQuery
from rules.registry import games
from sheets.models import Seat

Kind = Literal[
    "defend",
    "judgement",
    "your_turn",
    "review",
    "sent_back",
    "proposal",
    "clan_request",
    "clan_invitation",
    "webhook_off",
    "mission_soon",
    "promoted",
    "vote",
    "whisper",
    "mention",
    "revealed",
    "spend",
]
"""The most pressing comes first."""
WAITING = ("defend", "judgement", "your_turn", "review", "sent_back", "proposal", "clan_request", "clan_invitation")
"""These need the user until they are done. The others need them only until they are read."""
GMS_CAMPAIGNS = Seat.objects.filter(user=USER, role=Seat.Role.GM).values("table")
"""A subquery."""
_SEATS = CompiledQuery(lambda: Seat.objects.filter(user=USER, table__archived=False).select_related("table"))


class InboxEntry(View):
    id: UUID
    kind: Kind
    text: str
    link: str
    campaign: UUID
    campaign_name: str
    read: bool
    waiting: bool
    """Whether someone waits on you for it."""
    created_at: datetime
    deadline: datetime | None


@dataclass
class Inbox:
    user: User

    @cached_property
    def seats(self) -> dict[UUID, Seat]:
        return {seat.table_id: seat for seat in _SEATS.all(user=self.user.pk) if seat.table.system in games()}

    @cached_property
    def run(self) -> list[UUID]:
        """List the campaigns in which the user is a GM."""
        return [key for key, seat in self.seats.items() if seat.role == Seat.Role.GM]

    def runs(self, campaign_id: UUID, mission: Mission | None) -> bool:
        """Tell whether something is this GM's to see to. What belongs to a mission is left to its own GM."""
        if campaign_id not in self.run:
            return False
        named = mission and mission.plan.get("gm")
        return not named or named == str(self.user.pk) or gm_of(mission, gm_ids(campaign_id)) is None

    def entry(
        self,
        kind: Kind,
        about: object,
        campaign: UUID,
        text: str,
        link: str,
        since: datetime,
        deadline: datetime | None = None,
    ) -> InboxEntry:
        """Make an entry. Its id comes from what it is `about`, so it stays the same for as long as that does."""
        return InboxEntry(
            id=uuid5(self.user.pk, f"{kind} {about}"),
            kind=kind,
            text=text,
            link=link,
            campaign=campaign,
            campaign_name=self.seats[campaign].table.name,
            read=False,
            waiting=kind in WAITING,
            created_at=since,
            deadline=deadline,
        )
