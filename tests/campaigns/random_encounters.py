"""Seeded encounters between each game's roster, stored as a table would store them."""

from contextlib import suppress

from django.db import transaction

from questhall.http.errors import AgainstRules
from rules.validation import Malformed
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall
from tests.helpers import Remote
from tests.rules.random_fights import random_step, roster


def random_encounter(gm, player, system, random):
    hall = Hall(gm, player, system=system)
    builds, blocks = ([each for each in roster(system) if ("block" in each) == wanted] for wanted in (False, True))
    for name in ("Ash", "Birch", "Cedar")[: random.randint(1, 3)]:
        Remote.create(player, **random.choice(builds) | {"system": system, "name": name, "campaign": hall.id})
    names = ("Imp", "Orc", "Ghoul", "Troll")[: random.randint(1, 4)]
    return Arena(hall, *(hall.add("npcs", name=name, **random.choice(blocks))["id"] for name in names))


def take_random_step(arena, random):
    with suppress(AgainstRules, Malformed), transaction.atomic(), arena.stepping() as opened:
        if opened.battle.state.turn:
            random_step(opened.battle, random)
