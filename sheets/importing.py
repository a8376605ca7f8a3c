"""A character from an export or from plain text. It is read whole before anything is stored."""

import binascii
from base64 import b64decode
from dataclasses import dataclass, field, replace
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from questhall.accounts.models import User
from rules.character import Character
from rules.documents import Document
from rules.fields import MAX_NUMBER, Key, Model
from rules.game import AnyGame
from rules.registry import games
from rules.ruleset import AnyRuleset
from rules.sheet import Sheet
from rules.text.sheets import read_text
from rules.validation import Malformed, parse
from rules.wording import counted, listed
from sheets.api.shapes import FullCharacter
from sheets.exporting import CharacterExport, ExportedLine
from sheets.lifecycle import create_character
from sheets.loading import CONTENT, OpenCharacter
from sheets.models import LedgerEntry, Table
from sheets.portraits import as_stored
from sheets.storing import check_size

# A character as the API gives it can be imported too, less what is derived.
DERIVED = FullCharacter.model_fields.keys() - CharacterExport.model_fields.keys()


class TextImport(Model):
    system: Key
    text: Annotated[str, Field(max_length=1024 * 1024)]


@dataclass
class Import:
    game: AnyGame
    character: Character
    sheet: Sheet
    status: str = "draft"
    money: int | None = None
    ledger: list[ExportedLine] = field(default_factory=list)
    portrait: bytes | None = None
    understood: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_import(given: Document, table: Table | None = None) -> Import:
    """`given` is an export, or `{"system", "text"}`."""
    if "text" in given:
        asked = parse(TextImport, given)
        game, ruleset = _rules(asked.system, table)
        reading = read_text(game, asked.text, ruleset)
        check_size(reading.character.document())
        sheet = game.evaluate(reading.character, ruleset)
        return Import(
            game,
            reading.character,
            sheet,
            money=reading.money,
            understood=reading.understood,
            warnings=reading.warnings,
        )
    if "sheet" in given:
        given = {key: value for key, value in given.items() if key not in DERIVED | {"portrait"}}
    version, named = given.get("format_version"), games().get(str(given.get("system")))
    # First, as a later format's new fields would otherwise be the complaint.
    if named and isinstance(version, int) and version > named.format_version:
        raise Malformed({"format_version": "This file comes from a newer Questhall. Upgrade this one to import it."})
    return read_export(parse(CharacterExport, given), table)


def read_export(export: CharacterExport, table: Table | None) -> Import:
    game, ruleset = _rules(export.system, table)
    if export.format_version != game.format_version:
        raise Malformed({"format_version": f"Must be {game.format_version}."})
    character = game.parse({part: getattr(export, part) for part in CONTENT})
    check_size(character.document())
    sheet, ledger = game.evaluate(character, ruleset), list(export.ledger)
    money = sum(line.amount for line in ledger) if export.money is None and ledger else export.money
    if money is not None and money > MAX_NUMBER:
        raise Malformed({"money": f"Must be at most {MAX_NUMBER:,}."})
    if difference := (money or 0) - sum(line.amount for line in ledger):
        ledger.append(ExportedLine(amount=difference, reason="Imported", created_at=timezone.now()))
    keys = {key for section in ruleset.catalog.sections().values() for key in section}
    warnings = [
        f"{used.name} is homebrew that isn't here. It is kept, and does nothing."
        for key, used in export.homebrew.items()
        if key not in keys
    ]
    status = export.status if sheet.legal else "draft"
    if status != export.status:
        warnings.append(f"It has {counted(len(sheet.problems), 'problem')} here, so it is a draft.")
    understood = [
        sheet.headline,
        counted(len(character.gear), "gear entry", "gear entries"),
        counted(len(ledger), "ledger line"),
    ]
    return Import(game, character, sheet, status, money, ledger, _portrait(export.portrait), understood, warnings)


@transaction.atomic
def save_import(
    user: User, read: Import, table_id: UUID | None = None, character_id: UUID | None = None, *, is_npc: bool = False
) -> OpenCharacter:
    """In a campaign it starts unapproved, like any new character."""
    opened, _ = create_character(
        user,
        read.game,
        read.character.document(),
        character_id,
        status=read.status,
        money=0 if read.ledger else read.money,
        portrait=read.portrait,
        table_id=table_id,
        is_npc=is_npc,
    )
    LedgerEntry.objects.bulk_create(LedgerEntry(character=opened.row, **dict(line)) for line in read.ledger)
    return replace(opened, money=read.money or 0) if read.ledger else opened


def _rules(system: str, table: Table | None) -> tuple[AnyGame, AnyRuleset]:
    if system not in games():
        raise Malformed({"system": f"Must be {listed(list(games()), 'or')}."})
    game = games()[system]
    if table and table.system != system:
        raise Malformed({"campaign": "That campaign plays another game."})
    return game, game.ruleset(table.house_rules, table.homebrew) if table else game.ruleset()


def _portrait(encoded: str | None) -> bytes | None:
    try:
        return as_stored(b64decode(encoded.encode(), validate=True)) if encoded else None
    except binascii.Error:
        raise Malformed({"portrait": "Must be a picture in base 64."}) from None
