"""A game's compendium and a campaign's homebrew, indexed in memory by the same tokens as all else."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from uuid import UUID

from campaigns.access import Access
from campaigns.homebrew.articles import homebrew_index
from campaigns.links.texts import Written
from campaigns.search.tokens import Match, Token, tokens_of
from rules.compendium import Article, chapters
from rules.game import AnyGame
from rules.glossary import STANDS_FOR


def rule_id(rule: Article) -> str:
    return f"{rule.section}/{rule.key}"


def rule_text(rule: Article) -> str:
    return " ".join([rule.description, *(f"{label}: {words.rstrip('.')}." for label, words in rule.facts)])


class Rulebook:
    def __init__(self, rules: Iterable[Article]) -> None:
        self.rules = list(rules)
        places = defaultdict(list)
        for place, rule in enumerate(self.rules):
            spelt_out = tuple(words for label, words in rule.facts if label == STANDS_FOR)
            text = Written(UUID(int=0), "rule", rule.name, spelt_out, f"{rule.section_title}\n{rule_text(rule)}")
            for token in tokens_of(text):
                places[token].append(place)
        self.tokens = sorted(places)
        self.places = [tuple(places[token]) for token in self.tokens]

    def matching(self, match: Match) -> list[Article]:
        found = ({place for token in tokens for place in self._having(token)} for tokens in match)
        return [self.rules[place] for place in sorted(set.intersection(*found))]

    def _having(self, token: Token) -> Iterable[int]:
        def fits(number: int) -> bool:
            return self.tokens[number].startswith(token.text) if token.is_prefix else self.tokens[number] == token.text

        numbers = takewhile(fits, range(bisect_left(self.tokens, token.text), len(self.tokens)))
        return (place for number in numbers for place in self.places[number])


def rulebooks(access: Access) -> list[Rulebook]:
    """The campaign's own rules, and then the game's."""
    return [homebrew_index(access, Rulebook), _compendium(access.game)]


@cache
def _compendium(game: AnyGame) -> Rulebook:
    return Rulebook(article for chapter in chapters(game).values() for article in chapter.articles)
