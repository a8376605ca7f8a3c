"""A GM's own catalog entries. A recipe asks only for what the rules can apply, so no entry can break a sheet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from rules.character import CharacterName
from rules.collation import sort_key
from rules.documents import Document
from rules.fields import MAX_TEXT, Model, Text
from rules.validation import parse
from rules.wording import titled_key

NOT_SOLD = "Blank keeps it out of the shop."

Recipes = Mapping[str, type["Recipe"]]
"""These are a game's recipes, by the kind of homebrew that each makes."""


class Recipe(Model):
    noun: ClassVar[str]
    section: ClassVar[str]

    name: CharacterName
    description: Text = ""
    retired: bool = False
    """Sheets that have a retired entry keep it, marked as such, and no other sheet can take it."""

    def section_of_catalog(self) -> str:
        return self.section

    def effect_in_words(self) -> str:
        """Describe what the entry does, where a sheet wouldn't show that otherwise."""
        return ""

    def mechanics(self) -> Document:
        """Give the catalog entry's fields beyond its name and description. By default they are the recipe's own."""
        return self.model_dump(exclude=set(Recipe.model_fields), exclude_none=True)


def brewed(recipes: Recipes, homebrew: Document) -> Iterator[tuple[str, str, Recipe]]:
    """List the kind, key and recipe of each entry in homebrew, which is stored as `{kind: {key: recipe}}`."""
    for kind, model in recipes.items():
        entries = {key: parse(model, fields) for key, fields in homebrew.get(kind, {}).items()}
        for key in sorted(entries, key=lambda key: (sort_key(entries[key].name), key)):
            yield kind, key, entries[key]


def keys_of(homebrew: Document) -> frozenset[str]:
    return frozenset(key for entries in homebrew.values() for key in entries)


def joined(homebrew: Document, further: Document) -> Document:
    """Join two sets of homebrew. Where they share a key, even under different kinds, the first set wins."""
    taken, both = keys_of(homebrew), {kind: dict(entries) for kind, entries in homebrew.items()}
    for kind, entries in further.items():
        for key in sorted(entries.keys() - taken):
            both.setdefault(kind, {})[key] = entries[key]
    return both


def used_by(document: Document, homebrew: Document) -> Document:
    """Pick the homebrew entries that a document names, and any that they name in turn, such as a prerequisite."""
    kinds = {key: kind for kind, entries in homebrew.items() for key in entries}
    used: Document = {}
    waiting = mentioned(document) & kinds.keys() if kinds else set()
    while waiting:
        key = waiting.pop()
        kind = kinds.pop(key)
        used.setdefault(kind, {})[key] = homebrew[kind][key]
        waiting |= mentioned(homebrew[kind][key]) & kinds.keys()
    return used


def as_sections(recipes: Recipes, homebrew: Document, kept: Collection[str] = ()) -> Document:
    """Turn homebrew into catalog sections. `kept` has the keys that a character brought from another campaign."""
    sections: defaultdict[str, Document] = defaultdict(dict)
    for _, key, recipe in brewed(recipes, homebrew):
        name = recipe.name
        if key in kept or recipe.retired:
            name = f"{name[:180]} ({'homebrew' if key in kept else 'retired'})"
        sections[recipe.section_of_catalog()][key] = {
            "name": name,
            "description": f"{recipe.effect_in_words()} {recipe.description}".strip()[:MAX_TEXT],
            **recipe.mechanics(),
        }
    return sections


def unknown_name(key: str) -> str:
    """Make a name for a key that the catalog lacks. A homebrew entry's key was made from its name."""
    return titled_key(key.removeprefix("hb-")) if key.startswith("hb-") else key


def as_sentences(facts: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"{label}: {words}." for label, words in facts)


def non_zero(bonuses: Model) -> dict[str, int]:
    return {key: bonus for key, bonus in bonuses if bonus}


def mentioned(document: Any) -> set[str]:
    """Collect every key and short text in a document, which includes every catalog key that it uses."""
    if isinstance(document, dict):
        return set(document).union(*map(mentioned, document.values()))
    return {document} if isinstance(document, str) and len(document) <= 64 else set()
