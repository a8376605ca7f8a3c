"""The party at a glance."""

from typing import Literal
from uuid import UUID

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from campaigns.access import Access
from campaigns.shapes import View
from questhall.http.errors import Forbidden
from rules.fields import Model
from rules.play.actions import Intent
from rules.validation import Malformed
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Id
from sheets.characters.storing import Record, store
from sheets.characters.tables import lock_chosen, open_all, party_at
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


class PartyName(View):
    """Enough of a character for a pick-list."""

    id: UUID
    name: str
    yours: bool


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
    rows = party_at(access.campaign.pk)
    return party_members(access, rows)


def party_names(access: Access) -> list[PartyName]:
    """List the party by name, without evaluating any sheet."""
    rows = party_at(access.campaign.pk).values_list("pk", "name", "owner")
    return [PartyName(id=key, name=name, yours=owner == access.user.pk) for key, name, owner in rows]


def party_members(access: Access, rows: QuerySet[Character]) -> list[PartyMember]:
    """Summarise these characters. It evaluates each sheet, so a page asks only for those that it shows."""
    return [_member(opened) for opened in open_all(access.user, access.role, rows.annotate(edited=UNREVIEWED_EDITS))]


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
    return party_members(access, party_at(access.campaign.pk))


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


def _member(opened: OpenCharacter) -> PartyMember:
    row, sheet = opened.row, opened.sheet
    health = sheet.pools[opened.playbook.health]
    return PartyMember(
        id=row.pk,
        name=row.name,
        player=row.owner.shown_name,
        yours=opened.role.owns,
        headline=sheet.headline,
        level=sheet["level"] if "level" in sheet.stats else None,
        exp=row.build["exp"],
        health=health.current,
        full_health=health.maximum.value,
        money=opened.money,
        problems=len(sheet.problems),
        statuses=[opened.playbook.status_title(active) for active in opened.seen.play.statuses.values()],
        standing=_standing(opened),
        portrait=opened.portrait_url,
    )


def _standing(opened: OpenCharacter) -> Standing:
    if opened.status == "draft" and opened.row.review_comment:
        return "sent_back"
    if opened.row.approved_at:
        return "edited" if vars(opened.row)["edited"] else "approved"
    return "waiting" if opened.status == "ready" else "draft"
