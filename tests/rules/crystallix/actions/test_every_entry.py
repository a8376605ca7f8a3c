"""Each catalog entry can be played, with each of its choices, with a target and without."""

from contextlib import suppress

import pytest

from rules.play.playbook import NotNow
from rules.registry import games
from tests.rules.crystallix.characters import carrying, caster, player, special

CATALOG = games()["crystallix"].ruleset().catalog


def play_every_way(hero, key):
    asks = hero.offer(key).action.asks
    ways = [{}] + [
        {prompt.key: choice.value} for prompt in asks for choice in prompt.choices if choice.value != prompt.default
    ]
    start = hero.character, hero.sheet
    for answers in ways:
        for target in (None, player()):
            hero.character, hero.sheet = start
            with suppress(NotNow):
                assert hero.do(key, source=lambda sides: sides, target=target, **answers).result
            for each in filter(None, (hero, target)):
                each.do("clock.round")
                assert not [problem for problem in each.sheet.problems if problem.path.startswith("play")]


@pytest.mark.parametrize("key", CATALOG.spells)
def test_a_spell_can_be_cast(key):
    assert not caster(key).offer(f"spell.{key}").unavailable
    play_every_way(caster(key), f"spell.{key}")


@pytest.mark.parametrize("key", [*CATALOG.items, *CATALOG.berries])
def test_an_item_can_be_used(key):
    play_every_way(carrying(key, statuses={"stun": {}, "slowdown": {}}), "item.g")


@pytest.mark.parametrize("self_buff", [False, True])
@pytest.mark.parametrize("key", CATALOG.modules)
def test_a_module_can_be_used(key, self_buff):
    play_every_way(player(special({key: 1}, source="magitek", self_buff=self_buff)), "attack.a")
