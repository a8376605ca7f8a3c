"""Everything that the sheet's templates ask for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.dispatch import Signal
from django.urls import reverse
from markupsafe import Markup

from questhall.http.patches import read_field
from questhall.http.typed_values import as_fields, as_text
from rules.catalog import Entry
from rules.documents import Document, dotted, leaves, patch_at, split, value_at
from rules.fields import Mark, Number, in_order
from rules.gear import Belongings
from rules.homebrew import unknown_name
from rules.options import Choice, Option
from rules.schema import is_marked
from rules.sheet import Stat
from rules.validation import Malformed
from sheets.builder.forms import character_form, field_name
from sheets.characters.guards import is_locked_in_a_fight
from sheets.characters.loading import OpenCharacter
from sheets.characters.turns import Fight, running_fight
from sheets.roles import Role, may_change_earned

# A control named "view.x" sets x in the page's address, and nothing on the character.
VIEW = "view."
DEFAULT_VIEW = {"tab": "", "open": "", "pick": ""}

prose_asked = Signal()
"""`campaigns`, which this app can't import, answers with the HTML of a `text` on the character `opened`."""
backlinks_asked = Signal()
"""It answers with a list of what links to the character `opened`."""


class SheetPage:
    in_order = staticmethod(in_order)
    unknown_name = staticmethod(unknown_name)
    field_name = staticmethod(field_name)

    def __init__(
        self, stored: OpenCharacter, query: Mapping[str, Any], unsaved: Mapping[str, str] | None = None
    ) -> None:
        """`unsaved` is what was typed and isn't stored. The page shows it, and the sheet as it would be."""
        self.stored, self.game = stored, stored.game
        self.view = DEFAULT_VIEW | dict(query.items())
        self.typed = {name: text for name, text in (unsaved or {}).items() if name != "status"}
        self.form = character_form(self.game, self.typed)
        self.receipt: Document | None = None
        self._view_defaults: dict[str, Any] = {}
        self._may_edit, self._may_change_earned = stored.may_edit, may_change_earned(stored.role, stored.row)
        self.shown = stored
        if self.typed and stored.role.may_edit:
            with suppress(Malformed):
                self.shown = stored.patched(self.form.patch)
        self.malformed = {name: messages[0] for name, messages in self.form.errors.items()}
        self.sheet, self.character = self.shown.sheet, self.shown.seen
        self.catalog = stored.ruleset.catalog
        for problem in self.sheet.problems:
            self.form.add_message(field_name(problem.path), problem.message)

    @cached_property
    def guide(self) -> Any:
        return self.game.guide(self.character, self.stored.ruleset, self.sheet)

    @cached_property
    def gear(self) -> Belongings:
        return self.shown.gear

    def route(self, name: str) -> str:
        """Give the address of one of this character's API routes."""
        return f"{self._api_url}{name}/"

    def prose(self, text: str) -> Markup:
        return Markup(prose_asked.send(OpenCharacter, opened=self.stored, text=text)[0][1])

    def backlinks(self) -> Any:
        return backlinks_asked.send(OpenCharacter, opened=self.stored)[0][1]

    def value(self, name: str) -> Any:
        if name.startswith(VIEW):
            return self.view.get(name.removeprefix(VIEW), self._view_defaults.get(name))
        return value_at(self.shown.seen_state, split(name))

    def asked(self, name: str, default: Any) -> Any:
        """Read a "view." control, as a value of its default's type. Call it before the control is rendered."""
        self._view_defaults[name] = default
        text = self.view.get(name.removeprefix(VIEW), "")
        try:
            value = read_field(Number if type(default) is int else type(default), text)
        except ValidationError as error:
            self.form.add_message(name, error.messages[0])
            return default
        return default if value is None else value

    def text(self, name: str, blank: Any = None) -> str:
        """Give a field's text: what was typed if it couldn't be used, or else its value."""
        if name in self.malformed or (name in self.typed and self.shown is self.stored):
            return self.typed[name]
        value = self.value(name)
        value = blank if value is None else value
        return f"{value:,}" if type(value) is int else as_text(value)

    def errors(self, name: str) -> list[str]:
        return self.form.errors.get(name, [])

    def has_errors_within(self, name: str) -> bool:
        return any(f"{field}.".startswith(f"{name}.") for field in self.form.errors)

    def notes(self, name: str) -> list[str]:
        return self._notes.get(name, [])

    @cached_property
    def fight(self) -> Fight | None:
        return running_fight(self.stored)

    @cached_property
    def _waits_for_its_turn(self) -> bool:
        fight = self.fight
        return bool(fight and Role.GM not in self.stored.role and not (fight.is_own_turn or fight.has_fled))

    def locked(self, name: str) -> bool:
        if name.startswith(VIEW):
            return False
        path = split(name)
        # Its owner can still take a character out of an archived campaign.
        if path == ("campaign",) and self.stored.role.may_edit:
            return False
        if not self._may_edit or (self.fight and is_locked_in_a_fight(self.stored, path)):
            return True
        if path[-1] == "equipped" and self._waits_for_its_turn:
            return True
        return not self._may_change_earned and is_marked(self.game.character_model, path, Mark.EARNED)

    def entry_id(self, name: str) -> str:
        """Find the id of the attack, gear or other entry that a field belongs to."""
        return (*split(name.removeprefix("build.")), "")[1]

    def options(self, path: str) -> list[Option]:
        return self.guide.current_options(path) or []

    def stats(self, keys: Iterable[str]) -> list[tuple[str, Stat]]:
        return self.sheet.pick(keys)

    def choices(self, source: Mapping[str, Entry] | Iterable[tuple[Any, ...]]) -> list[Choice]:
        if isinstance(source, Mapping):
            return [Choice(key, entry.name) for key, entry in source.items()]
        return [Choice(str(value), *rest) for value, *rest in source]

    def removal(self, name: str) -> Document:
        return patch_at(split(name), None)

    def fields(self, patch: Document) -> str:
        """Turn a patch into the fields that a button sends."""
        return json.dumps(as_fields(patch), separators=(",", ":"))

    def target(self, patch: Document) -> str:
        """Name the first field that a patch sets, for the focus to go to."""
        return dotted(next(leaves(patch))[0])

    def href(self, focus: str = "", **changes: str) -> str:
        """Link to another view of this page. Any open pick-list closes, and another tab starts afresh."""
        kept = {} if "tab" in changes else self.view
        view = {name: value for name, value in (kept | {"pick": ""} | changes).items() if value}
        return f"?{urlencode(view)}" + (f"#{focus}" if focus else "")

    def href_of(self, name: str, tabs: Sequence[tuple[str, str, Sequence[str]]]) -> str:
        """Link to the view that shows a field: its tab, with its entry open."""
        section = split(name.removeprefix("build."))[0]
        tab = next((key for key, _, sections in tabs if section in sections), "")
        return self.href(name, tab=tab, open=self.entry_id(name) if tab else "")

    def entry_name(self, name: str) -> str:
        """Find the name of the attack or other entry that a field belongs to, if it has one."""
        path = split(name)
        entry = value_at(self.shown.seen_state, path[:3] if path[0] == "build" else path[:2])
        return str(entry.get("name", "")) if isinstance(entry, dict) else ""

    @cached_property
    def _api_url(self) -> str:
        return reverse("api-character", args=[self.stored.row.id])

    @cached_property
    def _notes(self) -> dict[str, list[str]]:
        notes = defaultdict(list)
        for note in self.sheet.notes:
            notes[field_name(note.path)].append(note.message)
        return notes
