"""The typical character for an amount of EXP: what the game suggests for an all-rounder, starting from nothing."""

import json
from dataclasses import dataclass
from functools import lru_cache

from questhall.http.heavy_work import heavy_work
from rules.character import Character
from rules.checkpoints import time_limit
from rules.game import AnyGame
from rules.roles import all_rounder
from rules.ruleset import AnyRuleset
from rules.sheet import Sheet
from rules.suggesting.suggester import AnySuggester
from rules.suggesting.suggestions import Strength, finished, strengths, suggester_for
from sheets.models import Table

NAME = "A typical character"
MOST_SECONDS = 10


@dataclass(frozen=True)
class Typical:
    """Requests share these, so never change one."""

    character: Character
    sheet: Sheet
    strengths: list[Strength]


def typical(game: AnyGame, table: Table | None, exp: int) -> Typical:
    """Find the typical character under a table's rules. The first time, this may raise `Busy` or `TooMuchWork`."""
    return _typical(game, json.dumps([table.house_rules, table.homebrew] if table else [{}, {}]), exp)


def strengths_of(game: AnyGame, ruleset: AnyRuleset, character: Character) -> list[Strength]:
    """Measure a character as it is, against the same foes as the typical one for its EXP."""
    return strengths(_all_rounder(game, ruleset, character))


@lru_cache(maxsize=32)
def _typical(game: AnyGame, table_rules_json: str, exp: int) -> Typical:
    with heavy_work(), time_limit(MOST_SECONDS):
        blank = game.parse({"name": NAME, "build": {"exp": exp}})
        suggester = _all_rounder(game, game.ruleset(*json.loads(table_rules_json)), blank)
        finished(suggester)
        return Typical(suggester.now.character, suggester.now.sheet, strengths(suggester))


def _all_rounder(game: AnyGame, ruleset: AnyRuleset, character: Character) -> AnySuggester:
    role = all_rounder(list(game.roles.values()))
    return suggester_for(game, ruleset, character, role, leave="npc", money=ruleset.house.starting_money)
