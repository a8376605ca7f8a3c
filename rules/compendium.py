"""A game's catalog as something to read and search."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from rules.catalog import Entry
from rules.game import AnyGame
from rules.wording import MAX_WORDS, searchable, spaced


@dataclass(frozen=True)
class Article:
    system: str
    section: str
    section_title: str
    key: str
    name: str
    description: str
    facts: list[tuple[str, str]]


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    articles: list[Article]


@cache
def chapters(game: AnyGame) -> dict[str, Chapter]:
    """Each section of the catalog, then the charts and the rulings."""
    sections = game.ruleset().catalog.sections()
    sections |= {"charts": {chart.key: chart for chart in game.charts()}, "rulings": sections.pop("rulings")}
    return {key: _chapter(game, key, entries) for key, entries in sections.items() if entries}


def search(games: Iterable[AnyGame], query: str) -> list[Article]:
    """The articles that have every word. Those with the words in their name come first."""
    words = searchable(query).split()[:MAX_WORDS]
    found = [
        (name != " ".join(words), not all(word in name for word in words), article)
        for game in games
        for name, text, article in _index(game)
        if words and all(word in text for word in words)
    ]
    return [article for *_, article in sorted(found, key=lambda match: match[:2])]


def _chapter(game: AnyGame, key: str, entries: Mapping[str, Entry]) -> Chapter:
    title = getattr(game.catalog_model.model_fields.get(key), "title", None) or spaced(key).capitalize()
    articles = [Article(game.key, key, title, e.key, e.name, e.description, e.facts()) for e in entries.values()]
    return Chapter(key, title, articles)


@cache
def _index(game: AnyGame) -> list[tuple[str, str, Article]]:
    def text(article: Article) -> str:
        facts = (words for fact in article.facts for words in fact)
        return " ".join([game.name, article.section_title, article.name, article.description, *facts])

    articles = (article for chapter in chapters(game).values() for article in chapter.articles)
    return [(searchable(article.name), searchable(text(article)), article) for article in articles]
