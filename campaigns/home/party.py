"""The party at a glance."""

from collections.abc import Collection, Sequence
from typing import Any, Literal
from uuid import UUID

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from campaigns.access import Access
from campaigns.home.glances import STAMP, Glance, glances
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS
from questhall.http.errors import Forbidden
from rules.fields import Model
from rules.play.actions import Intent
from rules.validation import Malformed
from sheets.characters.loading import OpenCharacter, portrait_url
from sheets.characters.shapes import Id
from sheets.characters.storing import Record, store
from sheets.characters.tables import lock_chosen, party_at
from sheets.models import BY_ITS_PLAYER, Character, Revision
from sheets.play.operations import carry_out_all

Standing = Literal["draft", "sent_back", "waiting", "approved", "edited"]
_EDITS = Revision.objects.filter(
    BY_ITS_PLAYER,
    character=OuterRef("pk"),
    version__gt=OuterRef("approved_version"),
    kind__in=(Revision.Kind.EDIT, Revision.Kind.RESTORE),
    undone=False,
)
# A ready sheet refuses any edit that isn't legal, so a campaign that accepts spending has nothing left to check.
UNREVIEWED_EDITS = Case(
    When(table__campaign__accepts_spending=True, status="ready", then=False), default=Exists(_EDITS)
)


class PartyMember(View):
    id: UUID
    name: str
    player: str
    yours: bool
    headline: str
    level: int | None
    """Absent in a game without levels."""
    exp: int
    health: int
    full_health: int
    money: int
    problems: int
    statuses: list[str]
    standing: Standing
    """`waiting` is ready for approval. `edited` is approved, and edited by its player since."""
    portrait: str | None


class NewPlayer(Model):
    member: Id


def list_party(access: Access) -> list[PartyMember]:
    """List the campaign's characters."""
    return party_members(access, party_rows(access))


def party_rows(access: Access, ids: Collection[UUID] | None = None) -> list[Any]:
    """Load the party or some of it, by name, with what is known of each character without its sheet."""
    return _rows.all(access, ids is None, ids=ids)


def party_members(access: Access, rows: Sequence[Any]) -> list[PartyMember]:
    """Summarise some `party_rows`. It may evaluate each sheet, so a page asks only for those that it shows."""
    seen = glances(access.user, access.role, [access.campaign], rows)
    return [PartyMember(**member_fields(access, row, seen[row.pk])) for row in rows if row.pk in seen]


def member_fields(access: Access, row: Any, glance: Glance) -> dict[str, Any]:
    return glance._asdict() | {
        "id": row.pk,
        "name": row.name,
        "player": row.player,
        "yours": row.owner == access.user.pk,
        "standing": row.standing,
        "portrait": portrait_url(row.pk, row.portrait_digest),
    }


def hand_over_character(access: Access, character: UUID, asked: NewPlayer) -> list[PartyMember]:
    """Give a character of your own to another member, as after an import. It keeps its approval."""
    opened = lock_own(access, character)
    seat = access.campaign.seats.select_related("user").filter(user=asked.member).first()
    if not opened.role.owns:
        raise Forbidden("You can hand over only a character of your own.")
    if seat is None:
        raise Malformed({"member": "They aren't in this campaign."})
    opened.row.owner, opened.row.share_token = seat.user, ""
    store(opened, Record(Revision.Kind.OTHER, f"Handed over to {seat.user.username}"), [])
    return list_party(access)


def pass_time(characters: list[OpenCharacter], period: str) -> list[OpenCharacter]:
    if not characters or period not in characters[0].playbook.periods:
        return characters
    return [receipt.character for receipt in carry_out_all(characters, Intent(action=f"clock.{period}"))]


def lock_own(access: Access, character_id: UUID, field: str = "character") -> OpenCharacter:
    """Lock a character that the user speaks for: their own or, for a GM, any of the party."""
    (opened,) = lock_chosen(access.user, access.campaign.pk, [character_id], field)
    if not access.is_gm and opened.row.owner_id != access.user.pk:
        raise Forbidden(f"Only its player or a GM can do that for {opened.row.name}.", field=field)
    return opened


@MemberQuery
def _rows(access: Access, everyone: bool) -> QuerySet[Character, Any]:
    standing = Case(
        When(Q(status="draft") & ~Q(review_comment=""), then=Value("sent_back")),
        When(approved_at__isnull=False, then=Case(When(edited=True, then=Value("edited")), default=Value("approved"))),
        When(status="ready", then=Value("waiting")),
        default=Value("draft"),
    )
    rows = party_at(access.campaign.pk) if everyone else party_at(access.campaign.pk).filter(pk__in=IDS)
    # A guest can't join a campaign, so every player has a name.
    rows = rows.alias(edited=UNREVIEWED_EDITS).annotate(standing=standing, player=F("owner__username"))
    return rows.values_list(*STAMP, "name", "player", "standing", "portrait_digest", named=True)
