"""What must hold for any action of any game."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.play.playbook import NotNow, actions_of
from rules.registry import games
from rules.validation import Malformed
from tests.rules.playing import Player
from tests.rules.strategies import documents

pytestmark = pytest.mark.parametrize("system", games())
documents = cache(documents)


def seeded(seed):
    random = Random(seed)
    return lambda sides: random.randint(1, sides)


def keys(player):
    return [action.key for action in actions_of(player.playbook, player.combatant)]


def check_offer(offer):
    document = json.loads(json.dumps(offer.document()))
    odds = document["odds"] or {}
    assert 0 <= odds.get("chance", 0) <= 1
    assert sum(odds.get("distribution", {0: 1}).values()) == pytest.approx(1)


def test_every_action_of_every_sample_does_what_its_offer_says(system):
    for sample in games()[system].samples.values():
        listed = keys(Player(system, **sample.document()))
        assert len(listed) == len(set(listed))
        for key in listed:
            player, target = (Player(system, **sample.document()) for _ in range(2))
            offer = player.offer(key)
            check_offer(offer)
            if offer.unavailable:
                with pytest.raises(NotNow) as refusal:
                    player.do(key)
                assert str(refusal.value) == offer.unavailable
            else:
                report = player.do(key, source=seeded(1))
                assert offer.action.rolls or not report.rolls, key
                with suppress(NotNow):
                    Player(system, **sample.document()).do(key, source=seeded(2), target=target)
                assert target.sheet.problems == []


@settings(max_examples=25)
@given(data=st.data())
def test_any_well_formed_character_can_be_played(system, data):
    player = Player(system, **data.draw(documents(games()[system])))
    for turn in range(8):
        key = data.draw(st.sampled_from(keys(player)))
        check_offer(player.offer(key))
        # An absurd build can ask for more dice than a roll may have.
        with suppress(NotNow, Malformed):
            player.do(key, source=seeded(turn))
        assert all(current >= 0 for current in player.pools.values())


def test_no_status_changes_what_is_wrong_with_a_build(system):
    sample = next(iter(games()[system].samples.values())).document()
    plain = Player(system, **sample)
    for option in plain.playbook.status_options(plain.character):
        player = Player(system, **sample)
        player.apply(option.patch)
        assert player.sheet.problems == [], option.key
