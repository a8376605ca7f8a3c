"""A character from an export or from plain text. It is read whole before anything is stored."""

import binascii
from base64 import b64decode
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from questhall.accounts.models import User
from questhall.http.heavy_work import heavy_work
from rules.character import Character
from rules.documents import Document
from rules.fields import MAX_NUMBER, Key, Model
from rules.game import AnyGame
from rules.registry import games
from rules.ruleset import AnyRuleset
from rules.sheet import Sheet
from rules.text.sheets import game_of, read_text
from rules.validation import Malformed, parse
from rules.wording import counted, listed
from sheets.characters.kept_homebrew import homebrew_to_keep
from sheets.characters.lifecycle import create_character
from sheets.characters.loading import CONTENT, OpenCharacter
from sheets.characters.shapes import FullCharacter
from sheets.characters.storing import check_size
from sheets.files.exporting import CharacterExport, ExportedLine
from sheets.models import LedgerEntry, Table
from sheets.portraits.pictures import as_stored

# A character as the API gives it can be imported too, less what is derived.
DERIVED = FullCharacter.model_fields.keys() - CharacterExport.model_fields.keys()


class TextImport(Model):
    system: Key | None = None
    """By default the campaign's game, or the one that the text names."""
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
    kept_homebrew: Document = field(default_factory=dict)


class Content(NamedTuple):
    """What an export holds, checked but not evaluated."""

    character: Character
    money: int | None
    ledger: list[ExportedLine]
    picture: bytes | None
    kept_homebrew: Document


def read_import(given: Document, table: Table | None = None) -> Import:
    """Read an export, or `{"system", "text"}`, without storing anything."""
    if "text" in given:
        asked = parse(TextImport, given)
        named = game_of(asked.text)
        system = asked.system or (table and table.system) or (named and named.key)
        if not system:
            raise Malformed({"system": "Choose the sheet's game, as the text doesn't name it."})
        game = _game(system, table)
        ruleset = _ruleset(game, table)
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
    if given.get("format") == "questhall-campaign":
        raise Malformed({"format": "This is a campaign's archive. It is imported under Campaigns."})
    if not given.keys() & CharacterExport.model_fields.keys():
        raise Malformed({"format_version": "This is required. The file is empty, or isn't a character's export."})
    named = games().get(str(given.get("system")))
    if "sheet" in given:
        given = {key: value for key, value in given.items() if key not in DERIVED | {"portrait"}}
    elif named and "version" in given:
        # A file of `questhall sync` is part of that reply.
        given = {"format_version": named.format_version} | {key: given[key] for key in given.keys() - DERIVED}
    version = given.get("format_version")
    # First, as a later format's new fields would otherwise be the complaint.
    if named and isinstance(version, int) and version > named.format_version:
        raise Malformed({"format_version": "This file comes from a newer Questhall. Upgrade this one to import it."})
    return read_export(parse(CharacterExport, given), table)


def read_export(export: CharacterExport, table: Table | None) -> Import:
    game, content = _game(export.system, table), read_content(export, table)
    character, ledger, ruleset = content.character, content.ledger, _ruleset(game, table, content.kept_homebrew)
    sheet = game.evaluate(character, ruleset)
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
    portrait = _stored_portrait(content.picture) if content.picture else None
    return Import(
        game, character, sheet, status, content.money, ledger, portrait, understood, warnings, content.kept_homebrew
    )


def read_content(export: CharacterExport, table: Table | None) -> Content:
    game = _game(export.system, table)
    if export.format_version != game.format_version:
        raise Malformed({"format_version": f"Must be {game.format_version}."})
    character = game.parse({part: getattr(export, part) for part in CONTENT})
    check_size(character.document())
    ledger = list(export.ledger)
    money = sum(line.amount for line in ledger) if export.money is None and ledger else export.money
    if money is not None and money > MAX_NUMBER:
        raise Malformed({"money": f"Must be at most {MAX_NUMBER:,}."})
    if difference := (money or 0) - sum(line.amount for line in ledger):
        ledger.append(ExportedLine(amount=difference, reason="Imported", created_at=timezone.now()))
    kept = homebrew_to_keep(game, table, {key: (used.kind, used.recipe) for key, used in export.homebrew.items()})
    return Content(character, money, ledger, _picture(export.portrait), kept)


@transaction.atomic
def save_import(user: User, read: Import, table_id: UUID | None = None) -> OpenCharacter:
    """Store an imported character. In a campaign it starts unapproved, like any new one."""
    opened, _ = create_character(
        user,
        read.game,
        read.character.document(),
        status=read.status,
        money=0 if read.ledger else read.money,
        portrait=read.portrait,
        table_id=table_id,
        kept_homebrew=read.kept_homebrew,
    )
    LedgerEntry.objects.bulk_create(LedgerEntry(character=opened.row, **dict(line)) for line in read.ledger)
    # Money never changes without the row's stamp.
    opened.row.save(update_fields=["updated_at"])
    return replace(opened, money=read.money or 0) if read.ledger else opened


def _game(system: str, table: Table | None) -> AnyGame:
    if system not in games():
        raise Malformed({"system": f"Must be {listed(list(games()), 'or')}."})
    if table and table.system != system:
        raise Malformed({"campaign": "That campaign plays another game."})
    return games()[system]


def _ruleset(game: AnyGame, table: Table | None, kept: Document | None = None) -> AnyRuleset:
    return game.ruleset(table.house_rules, table.homebrew, kept) if table else game.ruleset(kept=kept)


def _stored_portrait(picture: bytes) -> bytes:
    with heavy_work():
        return as_stored(picture)


def _picture(encoded: str | None) -> bytes | None:
    try:
        return b64decode(encoded.encode(), validate=True) if encoded else None
    except binascii.Error:
        raise Malformed({"portrait": "Must be a picture in base 64."}) from None
