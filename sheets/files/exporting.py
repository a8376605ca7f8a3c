"""A character as a file."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.character import CharacterName
from rules.documents import Document
from rules.fields import MAX_ENTRIES, TEXT_PATTERN, Amount, Key, Keyed, Model, Moment, Name
from rules.homebrew import brewed, used_by
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Status
from sheets.models import MAX_SUMMARY, LedgerEntry
from sheets.portraits.operations import portrait_of

Summary = Annotated[str, StringConstraints(max_length=MAX_SUMMARY, pattern=TEXT_PATTERN)]
# Several penalties can leave a debt beyond what any one line holds.
Sum = Annotated[int, Field(ge=-(10**15), le=10**15)]


class ExportedLine(Model):
    amount: Sum
    reason: Summary
    created_at: Moment


class HomebrewUsed(Model):
    name: Name
    retired: bool = False
    kind: Key | None = None
    recipe: Document | None = None
    """With `kind`, what lets it keep working wherever the character is imported."""


class CharacterExport(Model):
    format_version: Amount
    system: Key
    name: CharacterName
    status: Status = "draft"
    build: Document = {}
    gear: Document = {}
    play: Document = {}
    money: Sum | None = None
    ledger: Annotated[list[ExportedLine], Field(max_length=MAX_ENTRIES)] = []
    """Oldest first. Past 500 lines, the first stands for all the earlier ones."""
    portrait: str | None = None
    """WebP, in base 64."""
    homebrew: Keyed[HomebrewUsed] = {}
    """What the keys from its campaign's homebrew stand for."""


def export_character(opened: OpenCharacter) -> CharacterExport:
    row = opened.row
    latest = list(row.ledger.order_by("-id")[: MAX_ENTRIES + 1])
    return export_with(opened, latest[::-1], portrait_of(row) if row.portrait_digest else None)


def export_with(opened: OpenCharacter, ledger: Sequence[LedgerEntry], image: bytes | None) -> CharacterExport:
    """Export a character without a query. The ledger is oldest first, and its last 501 lines are enough.

    Private notes go only into their owner's export.
    """
    row, state = opened.row, opened.seen_state
    homebrew = brewed(opened.game.recipes, used_by(state, opened.homebrew))
    return CharacterExport(
        format_version=opened.game.format_version,
        system=row.system,
        **{part: state[part] for part in ("name", "status", "build", "gear", "play")},
        money=opened.money,
        ledger=_lines(ledger, opened.money),
        portrait=b64encode(image).decode() if image else None,
        homebrew={
            key: HomebrewUsed(name=each.name, retired=each.retired, kind=kind, recipe=each.document())
            for kind, key, each in homebrew
        },
    )


def _lines(entries: Sequence[LedgerEntry], balance: int) -> list[ExportedLine]:
    lines = [ExportedLine(amount=each.amount, reason=each.reason, created_at=each.created_at) for each in entries]
    if len(lines) <= MAX_ENTRIES:
        return lines
    earlier, kept = lines[: 1 - MAX_ENTRIES], lines[1 - MAX_ENTRIES :]
    total = balance - sum(line.amount for line in kept)
    return [ExportedLine(amount=total, reason="Earlier entries", created_at=earlier[-1].created_at), *kept]
