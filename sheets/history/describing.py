"""Changes to a character in a player's words, such as "Strength 22 → 24"."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, get_args, get_origin

from questhall.http.markdown import plain_text
from rules.documents import Change, Document, Path, dotted, overlaps, split, value_at
from rules.fields import KEY_PATTERN
from rules.homebrew import unknown_name
from rules.schema import bare, type_at
from rules.sheet import Sheet
from rules.wording import in_words, number, spaced, times, titled_key
from sheets.characters.loading import OpenCharacter

LONGEST_QUOTE = 60
STORY = ("build", "story")
# The fields that say what an unnamed entry is.
NAMING_FIELDS = ("name", "source", "item", "status", "effect", "kind", "slot")
UNSAID_FIELDS = ("name", "description", "order")
RANDOM_ID = re.compile("[0-9a-f]{8,}")
JOINED, LEFT = MOVES = ("Joined a campaign", "Left the campaign")

States = tuple[Document, Document]
"""Before and after."""


class Describer:
    """Puts changes into words for any game, with names from the two states, their sheets and the catalog."""

    def __init__(self, opened: OpenCharacter) -> None:
        self.game, self.names = opened.game, opened.ruleset.names
        self.sections = opened.ruleset.catalog.sections()
        self.unlisted = [split(path) for path in self.game.bookkeeping]

    def lines(self, changes: Iterable[Change], states: States, sheets: tuple[Sheet, Sheet]) -> list[str]:
        lines = []
        for change in changes:
            key = dotted(change.path[1:])
            if change.path[0] == "play" and all(key in sheet.pools for sheet in sheets):
                pools = [sheet.pools[key] for sheet in sheets]
                old, new = (
                    number(pool.start if value is None else pool.within(value))
                    for pool, value in zip(pools, change[1:], strict=True)
                )
                if old != new:
                    lines.append(f"{pools[1].label} {old} → {new}")
            elif not any(overlaps(change.path, path) for path in self.unlisted):
                lines.append(self._line(change, states))
        return lines

    def label(self, path: Path, states: States) -> str:
        """Name the entries on the way, then the field. A mere container, such as `stats`, goes unsaid."""
        words = []
        for depth, key in enumerate(path, 1):
            here = path[:depth]
            fields = getattr(bare(self._type(here[:-1])), "model_fields", None)
            if fields is None:
                words.append(self._entry(here, states))
            elif depth == len(path):
                words.append(fields[key].title if key in fields and fields[key].title else titled_key(key))
        return " · ".join(words)

    def value(self, path: Path, value: Any, states: States) -> str:
        """Quote what was typed, and name what was chosen."""
        if isinstance(value, list):
            return ", ".join(self.value(path, each, states) for each in value) or "none"
        if not isinstance(value, str):
            return in_words(value) or "none"
        annotation = self._type(path)
        if get_origin(bare(annotation)) is Literal:
            return self._listed(path[-1], value) or titled_key(value)
        if _holds_keys(annotation):
            return self._listed(path[-1], value) or self._named(value, states)
        text = plain_text(value[:LONGEST_QUOTE]) if path[:2] == STORY else value[:LONGEST_QUOTE]
        return f"“{text}”" if value else "none"

    def contents(self, path: Path, entry: Document, states: States) -> list[str]:
        """List all that an entry holds beside its name, its prose and its defaults, such as "Grade Beta"."""
        fields = getattr(bare(self._type(path)), "model_fields", {})
        name, words = self._entry_name(path, entry, states), []
        for key, value in entry.items() if fields else sorted(entry.items()):
            here = (*path, key)
            if key in fields and (key in UNSAID_FIELDS or value == fields[key].default):
                continue
            label = self.label(here, states).rpartition(" · ")[2]
            if isinstance(value, dict):
                inner = self.contents(here, value, states)
                words += inner if key in fields else [f"{label} ({', '.join(inner)})" if inner else label]
            elif value is True or (value == 1 and not fields):
                words.append(label)
            elif (value or key in fields) and (text := self.value(here, value, states)).strip("“”") != name:
                words.append(f"{label} {text}")
        return words

    def _line(self, change: Change, states: States) -> str:
        path, before, after = change
        if path == ("campaign",):
            return JOINED if after else LEFT
        if path == ("status",):
            return "Marked ready" if after == "ready" else "Back to draft"
        if path == ("portrait",):
            return "Changed the portrait" if after else "Removed the portrait"
        label = self.label(path, states)
        if isinstance(after, dict):
            return f"Added {self._with_contents(label, path, after, states)}"
        if isinstance(before, dict):
            return f"Removed {self._with_contents(label, path, before, states)}"
        if path[-1] == "equipped":
            return f"{'Equipped' if after else 'Put away'} {self.label(path[:-1], states)}"
        if path[-1] == "order":
            return f"Moved {self.label(path[:-1], states)} in its list"
        if any(isinstance(value, str) and (len(value) > LONGEST_QUOTE or "\n" in value) for value in (before, after)):
            if not after:
                return f"{label} cleared"
            return f"{label} {'rewritten' if before else 'written'}"
        blank = 0 if bare(self._type(path)) is int else None
        old, new = (self.value(path, blank if value is None else value, states) for value in (before, after))
        return f"{label} {old} → {new}"

    def _with_contents(self, label: str, path: Path, entry: Document, states: States) -> str:
        """Describe an entry by its name or, if it has none, by what it holds."""
        if self._entry_name(path, entry, states):
            return times(label, entry.get("quantity", 1))
        model = bare(self._type(path))
        usual = {name: field.default for name, field in getattr(model, "model_fields", {}).items()}
        shown = [
            f"{self.label((*path, key), states).rpartition(' · ')[2]} {self.value((*path, key), value, states)}"
            for key, value in entry.items()
            if key != "order" and value and value != usual.get(key) and not isinstance(value, dict | bool)
        ]
        return f"{label} ({', '.join(shown[:4])})" if shown else label

    def _entry(self, path: Path, states: States) -> str:
        """Name one of a list's entries. Its id would mean nothing to a reader."""
        container, key = path[-2:]
        if key.isdecimal() and not _holds_keys(get_args(bare(self._type(path[:-1])))[:1]):
            return f"Level {key}" if container == "advances" else f"{titled_key(container)} {key}"
        entry = value_at(states[1], path) or value_at(states[0], path)
        is_chosen = key in self.names and not (isinstance(entry, dict) and "order" in entry)
        if not is_chosen and (name := self._entry_name(path, entry, states)):
            return name
        if isinstance(entry, dict) and "order" in entry:
            return f"Unnamed {_singular(spaced(container))}"
        # Two sections can share a key, as a skill and an augment do.
        listed = self.sections.get(container, {}).get(key)
        return listed.name if listed else self._named(key, states)

    def _entry_name(self, path: Path, entry: Any, states: States) -> str:
        for field in NAMING_FIELDS if isinstance(entry, dict) else ():
            name, annotation = entry.get(field), self._type((*path, field))
            if name and isinstance(name, str) and get_origin(bare(annotation)) is not Literal:
                return self._from_catalog(name) if _holds_keys(annotation) else name
        return ""

    def _listed(self, field: str, key: str) -> str:
        """Name a key from the section that its field is called after, or else from the first section that has it."""
        if key not in self.names:
            return ""
        sections = (self.sections.get(name, {}) for name in (field, f"{field}s", *self.sections) if name != "rulings")
        return str(next(section[key].name for section in sections if key in section))

    def _named(self, key: str, states: States) -> str:
        """Name a key of the catalog, or the id of one of the character's own entries, such as a weapon."""
        if key not in self.names:
            for state in reversed(states):
                for path in (("gear", key), *(("build", section, key) for section in state["build"])):
                    if isinstance(entry := value_at(state, path), dict) and "order" in entry:
                        return self._entry(path, states)
            if RANDOM_ID.fullmatch(key):
                return "something since removed"
        return self._from_catalog(key)

    def _from_catalog(self, key: str) -> str:
        return self.names.get(key) or self.game.gear_bonuses.get(key) or titled_key(unknown_name(key))

    def _type(self, path: Path) -> Any:
        return type_at(self.game.character_model, path)


def _singular(noun: str) -> str:
    return re.sub("ies$", "y", noun) if noun.endswith("ies") else re.sub("(?<=us)es$|s$", "", noun)


@cache
def _holds_keys(annotation: Any) -> bool:
    """Say whether a type's text is a key or an id, rather than a player's own words."""
    inner = annotation if isinstance(annotation, tuple) else get_args(annotation)
    return getattr(annotation, "pattern", None) == KEY_PATTERN or any(map(_holds_keys, inner))


def budget_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe what a change did to the budgets, such as "4 power points spent"."""
    changes = []
    for key, budget in after.budgets.items():
        if key in before.budgets and (spent := budget.spent - before.budgets[key].spent):
            changes.append(f"{budget.in_words(abs(spent))} {'spent' if spent > 0 else 'freed'}")
    return changes
