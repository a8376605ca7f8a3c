"""A game's abbreviations and jargon, explained for someone who has never played."""

import tomllib
from pathlib import Path

from rules.catalog import Entry, Facts, stated_facts
from rules.fields import Name, Text
from rules.validation import parse

COMMON_TERMS = Path(__file__).with_name("glossary.toml")
STANDS_FOR = "Stands for"


class Term(Entry):
    description: Text
    stands_for: Name | None = None
    """An abbreviation is spelt out here."""
    written: tuple[Name, ...] = ()
    """Pages write the term in these ways, if not just as its name. One in lower case may also start with a capital."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.stands_for})" if self.stands_for else self.name

    def spellings(self) -> list[str]:
        """List every form of the term that a page should explain, with an "s" and without."""
        written = self.written or (self.name,)
        forms = dict.fromkeys(form for each in written for form in (each, each[0].upper() + each[1:]))
        return [form + ending for form in forms for ending in ("", "s")]

    def facts(self) -> Facts:
        # Plurals and phrases with the name in them would tell a reader nothing.
        others = [each for each in self.written if each[0].isupper() and self.name.lower() not in each.lower()]
        return stated_facts({STANDS_FOR: self.stands_for, "Also written": ", ".join(others)})


def load_glossary(file: Path) -> dict[str, Term]:
    """Join a game's own terms to those that all games share, in alphabetical order. The game's wording wins."""
    rows = tomllib.loads(COMMON_TERMS.read_text("utf-8")) | tomllib.loads(file.read_text("utf-8"))
    terms = [parse(Term, {"key": key, **row}, ("glossary", key)) for key, row in rows.items()]
    return {term.key: term for term in sorted(terms, key=lambda term: term.name.lower())}
