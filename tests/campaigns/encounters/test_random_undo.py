"""Undo restores everything, whatever a seeded random fight has done. `FIGHTS` sets how many for each game."""

import os
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from campaigns.access import enter
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.stepping import stepping
from campaigns.models import Encounter
from questhall.http.errors import AgainstRules
from rules.validation import Malformed
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall
from tests.helpers import Remote
from tests.rules.random_fights import random_step, roster

STEPS = 25


def everything(access, row):
    battle = OpenEncounter.of(access, row).battle
    return battle.state, {key: member.fighter.character for key, member in battle.members.items()}


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", "2"))))
def test_undoing_each_step_of_a_random_fight_restores_all_that_was_before_it(gm, player, settings, system, seed):
    random, hall = Random(seed), Hall(gm, player, system=system)
    settings.ROLL_DIE = lambda sides: random.randint(1, sides)
    builds, blocks = ([each for each in roster(system) if ("block" in each) == wanted] for wanted in (False, True))
    for name in ("Ash", "Birch"):
        Remote.create(player, **random.choice(builds) | {"system": system, "name": name, "campaign": hall.id})
    arena = Arena(
        hall, *(hall.add("npcs", name=name, **random.choice(blocks))["id"] for name in ("Imp", "Orc"))
    ).start()
    row = Encounter.objects.get()
    access, earlier = enter(gm.user, row.campaign_id), []
    while len(earlier) < STEPS and row.state.get("turn"):
        before, steps = everything(access, row), row.steps.count()
        with suppress(AgainstRules, Malformed), transaction.atomic(), stepping(access, row) as opened:
            random_step(opened.battle, random)
        earlier += [before] * (row.steps.count() - steps)
    assert earlier
    for before in reversed(earlier):
        arena.post("undo/")
        assert everything(access, Encounter.objects.get()) == before
