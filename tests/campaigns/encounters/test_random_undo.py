"""Undo restores everything, whatever a seeded random fight has done. `FIGHTS` sets how many for each game."""

import os
from random import Random

import pytest

from campaigns.encounters.opening import OpenEncounter
from tests.campaigns.random_encounters import random_encounter, take_random_step

TRIES = 40


def everything(arena):
    battle = OpenEncounter.of(arena.access(), arena.row()).battle
    return battle.state, {key: member.fighter.character for key, member in battle.members.items()}


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", "2"))))
def test_undoing_each_step_of_a_random_fight_restores_all_that_was_before_it(gm, player, settings, system, seed):
    random, earlier = Random(seed), []
    settings.ROLL_DIE = lambda sides: random.randint(1, sides)
    arena = random_encounter(gm, player, system, random).start()
    for _ in range(TRIES):
        before, steps = everything(arena), arena.row().steps.count()
        take_random_step(arena, random)
        earlier += [before] * (arena.row().steps.count() - steps)
    assert earlier
    for before in reversed(earlier):
        arena.post("undo/")
        assert everything(arena) == before
