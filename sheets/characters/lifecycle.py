"""Creating, duplicating, binning and handing over characters."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from questhall.accounts.models import User
from questhall.http.errors import Conflict
from questhall.live.feed import ever_existed
from rules.documents import Document, merge
from rules.fields import MAX_NAME
from rules.game import AnyGame
from rules.homebrew import used_by
from sheets.characters.legality import refuse_unless_legal
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.readers import Notice, tell_readers
from sheets.characters.storing import Record, store
from sheets.characters.tables import table_to_join
from sheets.models import Character, LedgerEntry, LoggedRoll, Revision
from sheets.portraits.operations import portrait_of, put_portrait
from sheets.roles import Role


@transaction.atomic
def create_character(
    user: User,
    game: AnyGame,
    document: Document,
    character_id: UUID | None = None,
    *,
    status: str = "draft",
    money: int | None = None,
    portrait: bytes | None = None,
    table_id: UUID | None = None,
    is_npc: bool = False,
    kept_homebrew: Document | None = None,
) -> tuple[OpenCharacter, bool]:
    """Create a character, and say whether it is new. A repeated id gives back the one that it first made."""
    table = table_to_join(user, table_id, game.key) if table_id else None
    house = game.ruleset(table.house_rules if table else None).house
    content = game.parse(merge({"build": {"exp": house.starting_exp}}, document) if table else document)
    fields = {"owner": user, "system": game.key, "format_version": game.format_version, "is_npc": is_npc}
    row, created = Character.objects.get_or_create(pk=character_id or uuid4(), defaults=fields)
    if created and character_id and ever_existed(character_id):
        # It was emptied from the bin, and a client that has been away mustn't bring it back.
        raise Conflict("That id belongs to a deleted character.", field="id")
    if not created:
        if row.owner_id != user.pk or row.binned_at or row.system != game.key:
            raise Conflict("That id belongs to another character, or to a deleted one.", field="id")
        return open_character(user, row.pk), False
    row.kept_homebrew = kept_homebrew or {}
    put_portrait(row, portrait)
    opened = OpenCharacter(row, user, Role.OWNER, table, status, content, 0)
    if status == "ready":
        refuse_unless_legal(opened.sheet)
    amount = house.starting_money if money is None else money
    return store(opened, Record(Revision.Kind.CREATE, "Starting money" if amount else "", amount), []), True


def duplicate_character(original: OpenCharacter) -> OpenCharacter:
    """The copy is a draft outside any campaign, with a history of its own."""
    suffix = " (copy)"
    document = original.content.document() | {"name": original.content.name[: MAX_NAME - len(suffix)] + suffix}
    portrait, homebrew = portrait_of(original.row), used_by(document, original.homebrew)
    copy, _ = create_character(
        original.user, original.game, document, money=original.money, portrait=portrait, kept_homebrew=homebrew
    )
    return copy


def bin_character(opened: OpenCharacter, base_version: int | None = None) -> OpenCharacter:
    if base_version not in (None, opened.row.version):
        raise Conflict(f"It has changed since version {base_version}.", field="base_version")
    opened.row.binned_at, opened.row.share_token = timezone.now(), ""
    return store(opened, Record(Revision.Kind.BIN), [])


def unbin_character(opened: OpenCharacter) -> OpenCharacter:
    if opened.row.binned_at is None:
        return opened
    opened.row.binned_at, opened.row.seated_at = None, timezone.now()
    return store(opened, Record(Revision.Kind.UNBIN), [])


def hand_over_characters(guest: User, user: User) -> None:
    for authored in (Revision, LedgerEntry, LoggedRoll):
        authored.objects.filter(author=guest).update(author=user)
    rows = list(Character.objects.filter(owner=guest).select_for_update().order_by("pk"))
    Character.objects.filter(owner=guest).update(owner=user)
    for row in rows:
        row.owner = user
    tell_readers([Notice(row) for row in rows])
