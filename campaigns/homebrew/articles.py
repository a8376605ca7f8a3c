"""A campaign's homebrew as compendium entries, for links and search."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.urls import reverse
from pydantic_core import to_json

from campaigns.access import Access
from questhall.http.memory_cache import MemoryCache, digest
from rules.compendium import Article
from rules.documents import Document
from rules.game import AnyGame
from rules.homebrew import brewed

HOMEBREW = "homebrew"
# In memory: about what any index takes, and the most that each byte of the homebrew's JSON adds.
LEAST_BYTES, BYTES_PER_BYTE = 1000, 20

Index = TypeVar("Index")
# There is room for both indexes of the largest homebrew that is allowed.
_INDEXES = MemoryCache[tuple[Any, int]](24, lambda kept: LEAST_BYTES + BYTES_PER_BYTE * kept[1])


def homebrew_index(access: Access, make: Callable[[list[Article]], Index]) -> Index:
    """Give what `make` makes of the campaign's entries. Requests share it, so it must not be changed."""
    game, homebrew = access.game, access.campaign.homebrew
    key = make, game.key, digest(homebrew)
    index: Index = _INDEXES.get_or_set(key, lambda: (make(_articles(game, homebrew)), len(to_json(homebrew))))[0]
    return index


def _articles(game: AnyGame, homebrew: Document) -> list[Article]:
    sections, articles = game.ruleset(None, homebrew).catalog.sections(), []
    for _, key, recipe in brewed(game.recipes, homebrew):
        facts = sections[recipe.section_of_catalog()][key].facts()
        articles.append(Article(game.key, HOMEBREW, "Homebrew", key, recipe.name, recipe.description, facts))
    return articles


def link_to_article(article: Article, campaign_id: UUID | None) -> str:
    if article.section == HOMEBREW:
        return f"{reverse('homebrew', args=[campaign_id])}#brew:{article.key}"
    return f"{reverse('chapter', args=[article.system, article.section])}#entry-{article.key}"
