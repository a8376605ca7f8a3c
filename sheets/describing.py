"""Changes to a character in a player's words, such as "Strength 22 → 24"."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from rules.documents import Change, Document, Path, dotted, value_at
from rules.schema import bare, type_at
from rules.sheet import Sheet
from rules.wording import in_words, number, spaced, titled_key
from sheets.loading import OpenCharacter

LONGEST_QUOTE = 60
# The fields that say what an unnamed entry is.
NAMING_FIELDS = ("name", "source", "item", "status", "effect", "kind")


class Describer:
    """Knows no game: names come from the two states, their sheets and the catalog."""

    def __init__(self, opened: OpenCharacter) -> None:
        self.opened = opened

    def lines(
        self, changes: Iterable[Change], states: tuple[Document, Document], sheets: tuple[Sheet, Sheet]
    ) -> list[str]:
        lines = []
        for change in changes:
            key = dotted(change.path[1:])
            if change.path[0] == "play" and all(key in sheet.pools for sheet in sheets):
                old, new = (sheet.pools[key] for sheet in sheets)
                lines.append(f"{new.label} {number(old.current)} → {number(new.current)}")
            else:
                lines.append(self._line(change, states))
        return lines

    def _line(self, change: Change, states: tuple[Document, Document]) -> str:
        path, before, after = change
        if path == ("campaign",):
            return "Joined a campaign" if after else "Left the campaign"
        if path == ("status",):
            return "Marked ready" if after == "ready" else "Back to draft"
        label = self._label(path, states)
        if isinstance(before, dict) or isinstance(after, dict):
            details = "" if after is None or self._entry_name(after) else self._contents(after)
            return f"{'Removed' if after is None else 'Added'} {label}{details}"
        if path[-1] == "equipped":
            return f"{'Equipped' if after else 'Put away'} {self._label(path[:-1], states)}"
        if any(isinstance(value, str) and (len(value) > LONGEST_QUOTE or "\n" in value) for value in (before, after)):
            return f"{label} {'rewritten' if before and after else 'written' if after else 'cleared'}"
        blank = 0 if bare(type_at(self.opened.game.character_model, path)) is int else None
        old, new = (self._value(blank if value is None else value) for value in (before, after))
        return f"{label} {old} → {new}"

    def _label(self, path: Path, states: tuple[Document, Document]) -> str:
        """The entries on the way, then the field. A mere container, such as `stats`, goes unsaid."""
        words = []
        for depth, key in enumerate(path, 1):
            value = value_at(states[1], path[:depth]) or value_at(states[0], path[:depth])
            parent = bare(type_at(self.opened.game.character_model, path[: depth - 1]))
            if hasattr(parent, "model_fields"):
                if depth == len(path):
                    words.append(_field_label(key, parent))
            elif key.isdecimal():
                words.append(f"{_words(path[depth - 2])} {key}")
            else:
                words.append(self._entry_name(value) or self._names.get(key) or _words(key, path[depth - 2], value))
        return " · ".join(words)

    def _entry_name(self, entry: Any) -> str:
        named = (entry.get(field) for field in NAMING_FIELDS) if isinstance(entry, dict) else ()
        name = next((name for name in named if name and isinstance(name, str)), "")
        return self._names.get(name, name)

    def _contents(self, entry: Document) -> str:
        shown = [f"{spaced(key)} {self._value(value)}" for key, value in entry.items() if _worth_showing(key, value)]
        return f" ({', '.join(shown[:4])})" if shown else ""

    def _value(self, value: Any) -> str:
        if isinstance(value, str):
            return self._names.get(value) or (f"“{value[:LONGEST_QUOTE]}”" if value else "none")
        return in_words(value) or "none"

    @cached_property
    def _names(self) -> dict[str, str]:
        sections = self.opened.ruleset.catalog.sections()
        return {key: entry.name for name in sections if name != "rulings" for key, entry in sections[name].items()}


def _worth_showing(key: str, value: Any) -> bool:
    return key != "order" and bool(value) and not isinstance(value, dict | bool)


def _field_label(key: str, model: Any) -> str:
    field = model.model_fields.get(key)
    return field.title if field and field.title else _words(key)


def _words(key: str, container: str = "", value: Any = None) -> str:
    """An id means nothing to a reader, so an unnamed entry is called after its list."""
    if isinstance(value, dict) and container:
        return f"an entry in {spaced(container)}"
    return titled_key(key)


def budget_changes(before: Sheet, after: Sheet) -> list[str]:
    """Such as "4 power points spent"."""
    changes = []
    for key, budget in after.budgets.items():
        if key in before.budgets and (spent := budget.spent - before.budgets[key].spent):
            label = budget.label if budget.label[:2].isupper() else budget.label.lower()
            label = label.removesuffix("s") if abs(spent) == 1 and label.endswith(("points", "slots")) else label
            changes.append(f"{number(abs(spent))} {label} {'spent' if spent > 0 else 'freed'}")
    return changes
