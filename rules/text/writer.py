"""Writes a character as a player would keep it."""

import re
from collections.abc import Iterator
from typing import Any

from rules.catalog import Item
from rules.character import Character
from rules.documents import Document, value_at
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.text.kinds import ByKey, Choices, Prose, Tally, Words
from rules.text.layout import ATTACKS_PATH, Layout, Total
from rules.text.lines import MARGIN
from rules.text.records import Entries, Field, Record
from rules.text.totals import given_stat
from rules.text.words import fold, quote, tidy, unquote
from rules.wording import number, signed

INDENT = "    "
LONGEST_INLINE = 200
MISREAD_AS_PROSE = re.compile(r"^[\W_]|[*`\[]|[-=~#|]$")
MISREAD_AS_A_FACT = re.compile(r"[:=|]|[,;].*\d")


class Writer:
    def __init__(self, game: AnyGame, character: Character, ruleset: AnyRuleset) -> None:
        self.document = character.model_dump(mode="json", exclude_defaults=True)
        for entry in self.document.get("gear", {}).values():
            if entry.get("item") in ruleset.kept and (item := ruleset.items.get(entry["item"])):
                _make_custom(entry, item)
        self.layout = Layout(game, ruleset, self.document)
        self.sheet = game.evaluate(character, ruleset)

    def text(self, money: int) -> str:
        layout = self.layout
        held = [(field, value) for field in layout.fields if (value := self._value(field)) is not None]
        lists = [(field, value) for field, value in held if isinstance(field.kind, ByKey | Choices)]
        story = [(field, value) for field, value in held if isinstance(field.kind, Prose)]
        facts = {field: self._fact(field, value) for field, value in held if (field, value) not in lists + story}
        stats = [facts.pop(field) for field in list(facts) if field.path[1:2] in (("stats",), ("origin",))]
        totals = list(self._totals(facts))
        play = [facts.pop(field) for field in list(facts) if field.path[0] == "play"]
        name, *others = facts.values()
        level = [f"Level: {self.sheet.stats['level']}"] if "level" in self.sheet.stats else []
        blocks = [
            [name, f"{layout.system.label}: {layout.game.name}", *level, *others, self._fact(layout.money, money)],
            *(
                [heading, *lines]
                for heading, lines in (("Stats", stats), ("Totals", totals), ("In play", play))
                if lines
            ),
            *([f"{field.label}:", *self._members(field, value)] for field, value in lists),
            *(_prose(field.label, value) for field, value in story),
        ]
        return "\n\n".join("\n".join(block) for block in blocks) + "\n"

    def _value(self, field: Field) -> Any:
        value = None if field.private else value_at(self.document, field.path)
        return field.default if value is None and field.hint.always else value

    def _fact(self, field: Field, value: Any) -> str:
        words = field.kind.write(value)
        if isinstance(field.kind, Words):
            words = value if _is_plain(value) and not MISREAD_AS_A_FACT.search(value) else quote(value)
        elif isinstance(field.kind, Record):
            words = words[1:-1]
        return f"{field.label}: {words}{self._following_total(field, field.name)}"

    def _following_total(self, field: Field, key: str) -> str:
        stat = self.sheet.stats.get(given_stat(field, key))
        if not stat:
            return ""
        return f" ({stat})" if stat.signed else f" -> {stat}"

    def _totals(self, facts: dict[Field, str]) -> Iterator[str]:
        """Write the totals. A pool's current value moves here from the facts, as in "HP: 410/472"."""
        stored = {field.name: field for field in facts if field.path[0] == "play"}
        for key in self.layout.form.totals:
            stat = self.sheet.stats.get(key)
            if not stat or self.layout.labels.get(fold(stat.label)) != Total(key):
                continue
            bonus = self.sheet.stats.get(self.layout.form.bonus_of(key) or "")
            words = f"{stat}{signed(bonus.value) if bonus and bonus.value else ''}"
            if key in stored and key in self.sheet.pools:
                del facts[stored[key]]
                words = f"{number(self.document['play'][key])}/{words}"
            yield f"{stat.label}: {words}"

    def _members(self, field: Field, value: Any) -> Iterator[str]:
        kind = field.kind
        for part in kind.parts(value):
            if isinstance(kind, Entries):
                [(key, entry)] = part.items()
                yield f"- {kind.line(key, entry)}"
                yield from (INDENT + line for line in self._below(field, kind, key, entry))
            elif isinstance(kind, Tally):
                [(key, count)] = part.items()
                name = kind.names.spellings(key)[0]
                mark = " ×" if self.layout.could_be_a_total(field, key, count) else ": "
                yield f"- {name}{mark}{number(count)}{self._following_total(field, key)}"
            else:
                yield f"- {kind.write(part)}"

    def _below(self, field: Field, kind: Entries, key: str, entry: Document) -> Iterator[str]:
        if field.path == ATTACKS_PATH and key in self.sheet.attacks:
            stats, totals = self.sheet.attacks[key].stats, self.layout.form.attack_totals
            if figures := [f"{stats[key]} {labels.split(',')[0]}" for key, labels in totals.items() if key in stats]:
                yield ", ".join(figures)
        for each in kind.record.fields:
            if isinstance(each.kind, Prose) and each.name in entry:
                yield from _prose(each.label, entry[each.name])


def _make_custom(entry: Document, item: Item) -> None:
    """Turn homebrew from an earlier campaign into custom gear, as no other site knows what it does."""
    own = entry.get("bonuses", {})
    bonuses = {key: item.bonuses.get(key, 0) + own.get(key, 0) for key in item.bonuses | own}
    given = {"name": item.name, "description": item.description, "charges": item.charges}
    entry |= {key: value for key, value in given.items() if value and key not in entry}
    entry |= {"kind": item.kind, "bonuses": bonuses}
    del entry["item"]


def _is_plain(text: str) -> bool:
    return bool(text) and text.isprintable() and text == tidy(text) and not MISREAD_AS_PROSE.search(text)


def _prose(label: str, text: str) -> list[str]:
    if len(text) <= LONGEST_INLINE and _is_plain(text):
        return [f"{label}: {text}"]
    lines = (
        line if line.isprintable() and line == line.rstrip() and unquote(line) is None else quote(line)
        for line in text.split("\n")
    )
    return [f"{label}:", *(f"{MARGIN} {line}".rstrip() for line in lines)]
