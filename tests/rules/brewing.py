"""Playing with a GM's own entries, in any game."""

import re

import pytest

from rules.controls import check_references
from rules.documents import leaves
from rules.play.playbook import NotNow
from rules.validation import Malformed, parse
from tests.rules.playing import Player
from tests.rules.strategies import _values


def values_of(game, model, most=10**9):
    """Those that the GM's form would accept."""

    def accepted(document):
        try:
            check_references(parse(model, document), game.ruleset())
        except Malformed:
            return False
        return all(abs(value) <= most for _, value in leaves(document) if isinstance(value, int))

    return _values(model, (), game.ruleset(), "").filter(accepted)


def brewer(system, recipes, **document):
    """Each recipe's key is `hb-` and its kind."""
    player = Player(system)
    player.ruleset = player.game.ruleset(None, {kind: {f"hb-{kind}": each} for kind, each in recipes.items()})
    player.playbook = player.game.playbook(player.ruleset)
    player.apply(document)
    return player


def play_everything(new_player, *prefixes):
    player = new_player()
    assert not any(problem.code == "unknown_entry" for problem in player.sheet.problems)
    for section in player.ruleset.catalog.sections().values():
        for entry in section.values():
            entry.facts()
    for action in player.playbook.actions(player.combatant):
        if action.key.startswith(prefixes):
            offer = player.offer(action.key)
            offer.document()
            for target in (None, new_player()):
                _does_what_it_offers(new_player(), action.key, offer, target)


def _does_what_it_offers(player, key, offer, target):
    """An action is refused for the reason that its offer gives, and otherwise leaves every pool within its limits."""
    if offer.unavailable:
        with pytest.raises(NotNow, match=re.escape(offer.unavailable)):
            player.do(key, target=target, source=lambda sides: sides)
        return
    assert player.do(key, target=target, source=lambda sides: sides).title
    for pool in player.sheet.pools.values():
        assert 0 <= pool.current <= max(pool.maximum.value, 0) or not pool.capped
