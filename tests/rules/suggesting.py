"""Asks for suggestions through the pure rules.

Each game's `tests/rules/<game>/random_builds.py` has:
- `EXPS`: a starting character's EXP, two in between, and that of the highest level.
- `HOUSE_RULES`: a list of house rules that bear on building.
- `random_character(random, ruleset, exp, share=1.0)`: a legal document that spends about that share of its points
  and money blindly.
- `unspent(sheet, character, ruleset)`: a list of what is left that could still buy something.
"""

from importlib import import_module

from rules.documents import merge
from rules.registry import games
from rules.suggesting.suggestions import finished, suggester_for

SYSTEMS = [key for key, game in games().items() if game.roles]


def random_builds(system):
    return import_module(f"tests.rules.{system}.random_builds")


def suggest(system, role, document=None, ruleset=None, **options):
    """Gives the finished character, and the suggestion."""
    game = games()[system]
    ruleset, given = ruleset or game.ruleset(), game.parse(document or {})
    options = {"money": ruleset.house.starting_money} | options
    suggestion = finished(suggester_for(game, ruleset, given, game.roles[role], **options))
    return game.parse(merge(given.document(), suggestion.patch)), suggestion
