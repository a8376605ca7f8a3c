"""A campaign's homebrew as compendium entries, for links and search."""

import json
from functools import lru_cache
from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from rules.compendium import Article
from rules.game import AnyGame
from rules.homebrew import brewed

HOMEBREW = "homebrew"
CAMPAIGNS_CACHED = 16


def stored_homebrew(access: Access) -> str:
    """Give the campaign's homebrew as text, which can be a cache's key."""
    return json.dumps(access.campaign.homebrew)


@lru_cache(CAMPAIGNS_CACHED)
def homebrew_articles(game: AnyGame, stored: str) -> list[Article]:
    homebrew = json.loads(stored)
    sections, articles = game.ruleset(None, homebrew).catalog.sections(), []
    for _, key, recipe in brewed(game.recipes, homebrew):
        facts = sections[recipe.section_of_catalog()][key].facts()
        articles.append(Article(game.key, HOMEBREW, "Homebrew", key, recipe.name, recipe.description, facts))
    return articles


def link_to_article(article: Article, campaign_id: UUID | None) -> str:
    if article.section == HOMEBREW:
        return f"{reverse('homebrew', args=[campaign_id])}#brew:{article.key}"
    return f"{reverse('chapter', args=[article.system, article.section])}#entry-{article.key}"
