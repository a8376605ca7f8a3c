"""Asking a game for a suggestion."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.character import Character
from rules.documents import Document, differences, patch_of
from rules.game import AnyGame
from rules.roles import CharacterRole
from rules.ruleset import AnyRuleset
from rules.suggesting.suggester import AnySuggester, Reason
from rules.validation import Malformed


@dataclass(frozen=True)
class Suggestion:
    patch: Document
    reasons: list[Reason]
    price: int = 0
    """The gear that it adds costs this much."""


@dataclass(frozen=True)
class Strength:
    key: str
    words: str
    value: float


def suggester_for(
    game: AnyGame, ruleset: AnyRuleset, character: Character, role: CharacterRole, **options: Any
) -> AnySuggester:
    """Make the game's suggester. `options` are the keywords of `Suggester`."""
    if game.suggester is None:
        raise Malformed({"role": f"{game.name} has no roles to suggest."})
    suggester: AnySuggester = game.suggester(game, ruleset, character, role, **options)
    return suggester


def finished(suggester: AnySuggester) -> Suggestion:
    money = suggester.money
    suggester.finish()
    return Suggestion(_patch_to(suggester, suggester.now.character), suggester.reasons, money - suggester.money)


def best_uses(suggester: AnySuggester, count: int = 3) -> list[Suggestion]:
    return [Suggestion(each.patch, [reason], each.price) for each, reason in suggester.best_uses(count)]


def strengths(suggester: AnySuggester) -> list[Strength]:
    """Measure the character as the suggester now has it."""
    measured: Mapping[str, float] = suggester.measured(suggester.now)
    return [Strength(key, each.words, measured.get(key, 0)) for key, each in suggester.measures.items()]


def _patch_to(suggester: AnySuggester, character: Character) -> Document:
    return patch_of(differences(suggester.given.character.document(), character.document()))
