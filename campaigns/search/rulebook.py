"""A game's compendium and a campaign's homebrew, indexed in memory by the same tokens as all else."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from campaigns.links.texts import Written
from campaigns.search.tokens import Match, Token, tokens_of
from rules.catalog import Facts
from rules.compendium import chapters
from rules.game import AnyGame
from rules.glossary import STANDS_FOR
from rules.homebrew import brewed

CAMPAIGNS_CACHED = 16


class Rule(NamedTuple):
    key: str
    name: str
    section: str
    """Empty for homebrew."""
    section_title: str
    description: str
    facts: Facts

    @property
    def id(self) -> str:
        return f"{self.section or 'homebrew'}/{self.key}"

    @property
    def text(self) -> str:
        return " ".join([self.description, *(f"{label}: {words.rstrip('.')}." for label, words in self.facts)])

    def link(self, access: Access) -> str:
        if self.section:
            return f"{reverse('chapter', args=[access.game.key, self.section])}#entry-{self.key}"
        return f"{reverse('homebrew', args=[access.campaign.pk])}#brew:{self.key}"


class Rulebook:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        places = defaultdict(list)
        for place, rule in enumerate(self.rules):
            spelt_out = tuple(words for label, words in rule.facts if label == STANDS_FOR)
            text = Written(UUID(int=0), "rule", rule.name, spelt_out, f"{rule.section_title}\n{rule.text}")
            for token in tokens_of(text):
                places[token].append(place)
        self.tokens = sorted(places)
        self.places = [tuple(places[token]) for token in self.tokens]

    def matching(self, match: Match) -> list[Rule]:
        found = ({place for token in tokens for place in self._having(token)} for tokens in match)
        return [self.rules[place] for place in sorted(set.intersection(*found))]

    def _having(self, token: Token) -> Iterable[int]:
        def fits(number: int) -> bool:
            return self.tokens[number].startswith(token.text) if token.is_prefix else self.tokens[number] == token.text

        numbers = takewhile(fits, range(bisect_left(self.tokens, token.text), len(self.tokens)))
        return (place for number in numbers for place in self.places[number])


def rulebooks(access: Access) -> list[Rulebook]:
    """The campaign's own rules, and then the game's."""
    return [_homebrew(access.game, json.dumps(access.campaign.homebrew)), _compendium(access.game)]


@cache
def _compendium(game: AnyGame) -> Rulebook:
    articles = (article for chapter in chapters(game).values() for article in chapter.articles)
    return Rulebook(
        Rule(each.key, each.name, each.section, each.section_title, each.description, each.facts) for each in articles
    )


@lru_cache(CAMPAIGNS_CACHED)
def _homebrew(game: AnyGame, stored: str) -> Rulebook:
    homebrew = json.loads(stored)
    sections = game.ruleset(None, homebrew).catalog.sections()
    return Rulebook(
        Rule(key, recipe.name, "", "Homebrew", recipe.description, sections[recipe.section_of_catalog()][key].facts())
        for _, key, recipe in brewed(game.recipes, homebrew)
    )
