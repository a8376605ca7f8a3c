"""A game's catalog as something to read and search."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from rules.catalog import Chart, Entry
from rules.collation import folded, search_words
from rules.game import AnyGame
from rules.glossary import STANDS_FOR
from rules.wording import in_words, spaced

SMALL_WORDS = {"a", "an", "the", "of", "for", "to", "in", "on", "and", "or", "is", "do", "does", "how", "what", "i"}
# What a plural adds to the letters that it shares with its singular: potion-s, torch-es, berr-ies, kni-ves.
SINGULAR_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ves": ["f", "fe"]}
SHORTEST_SINGULAR = 3
PUNCTUATION = re.compile(r"[;:!?()\[\]/]|[.,](?!\d)")


@dataclass(frozen=True)
class Article:
    system: str
    section: str
    section_title: str
    key: str
    name: str
    description: str
    facts: list[tuple[str, str]]
    applied: str | None = None
    judgement: str | None = None


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    articles: list[Article]

    @property
    def by_engine(self) -> int:
        """Count the entries that the engine applies in a fight."""
        return sum(article.applied == "engine" for article in self.articles)

    @property
    def judged(self) -> list[Article]:
        return [article for article in self.articles if article.applied == "judgement"]


@cache
def chapters(game: AnyGame) -> dict[str, Chapter]:
    """Make a chapter of each section of the catalog, then of the charts, rulings, house rules and glossary."""
    sections = game.ruleset().catalog.sections()
    defaults = {
        rule.key: Chart(
            key=rule.key, name=rule.name, description=rule.description, rows=(("Default", in_words(rule.default)),)
        )
        for rule in game.house_rules_model.listed()
    }
    charts = {chart.key: chart for chart in game.charts()}
    sections |= {"charts": charts, "rulings": sections.pop("rulings"), "house_rules": defaults}
    sections.setdefault("glossary", game.glossary)
    return {key: _chapter(game, key, entries) for key, entries in sections.items() if entries}


def search(games: Iterable[AnyGame], query: str) -> list[Article]:
    """Find the articles that have every word, singular or plural. Those with the words in their name come first."""
    words = search_words(_without_punctuation(query))
    wanted = [_forms(word) for word in [word for word in words if word not in SMALL_WORDS] or words]

    def has_all(text: str) -> bool:
        return all(any(form in text for form in forms) for forms in wanted)

    def rank(name: str) -> tuple[bool, bool, bool]:
        in_name = has_all(name)
        return name.split() != words, not (in_name and len(name.split()) == len(words)), not in_name

    found = [(names, article) for game in games for names, text, article in _index(game) if words and has_all(text)]
    return [article for _, article in sorted(found, key=lambda match: min(map(rank, match[0])))]


def _forms(word: str) -> list[str]:
    """List what to search for: the word itself, and its possible singulars and plurals as whole words."""
    others = []
    for plural, singulars in SINGULAR_ENDINGS.items():
        for singular in singulars:
            if word.endswith(plural):
                others.append(word.removesuffix(plural) + singular)
            if singular and word.endswith(singular):
                others.append(word.removesuffix(singular) + plural)
    return [word, *(f" {other} " for other in others if len(other) >= SHORTEST_SINGULAR)]


def _without_punctuation(text: str) -> str:
    """Fold the text and put a space at each end, so that every whole word stands between two spaces."""
    return " " + " ".join(PUNCTUATION.sub(" ", folded(text)).split()) + " "


def _chapter(game: AnyGame, key: str, entries: Mapping[str, Entry]) -> Chapter:
    title = getattr(game.catalog_model.model_fields.get(key), "title", None) or spaced(key).capitalize()
    articles = [
        Article(game.key, key, title, each.key, each.name, each.description, each.facts(), each.applied, each.judgement)
        for each in entries.values()
    ]
    return Chapter(key, title, articles)


@cache
def _index(game: AnyGame) -> list[tuple[list[str], str, Article]]:
    def names(article: Article) -> list[str]:
        """An abbreviation also goes by what it stands for."""
        spelt_out = (words for label, words in article.facts if label == STANDS_FOR)
        return [_without_punctuation(name) for name in (article.name, *spelt_out)]

    def text(article: Article) -> str:
        facts = (words for fact in article.facts for words in fact)
        return " ".join([game.name, article.section_title, article.name, article.description, *facts])

    articles = (article for chapter in chapters(game).values() for article in chapter.articles)
    return [(names(each), _without_punctuation(text(each)), each) for each in articles]
