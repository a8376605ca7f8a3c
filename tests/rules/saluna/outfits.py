from functools import partial

from tests import helpers
from tests.rules.playing import Player

evaluate = partial(helpers.evaluate, "saluna")
guide = partial(helpers.guide, "saluna")

# Five slots: one to start with, one for being human, one by choice, and two from levels.
ROOMY = {
    "race": "human",
    "human_bonus": "equipment_slots",
    "exp": 600,
    "advances": {level: {"perimeter": "equipment_slots"} for level in "37"},
}


def equipped(*items, **options):
    """Gear with the ids g1, g2 and so on. The options go on the first."""
    gear = {f"g{place}": {"item": item, "equipped": True} for place, item in enumerate(items, 1)}
    gear["g1"] |= options
    return gear


def mastered(*keys):
    return {key: {"exp": 100} for key in keys}


def roomy(gear=None, abilities=None):
    return evaluate(ROOMY | {"abilities": abilities or {}}, gear)


def player(*items, abilities=None, statuses=(), pack=(), house=None, **build):
    """With no race or job: 10 Health and 1 of everything else. What is in the pack has its key as its id."""
    gear = (equipped(*items) if items else {}) | {item: {"item": item} for item in pack}
    play = {"statuses": {status: {"status": status, "rounds": 3} for status in statuses}}
    return Player("saluna", house, build=build | {"abilities": abilities or {}}, gear=gear, play=play)


def charmed(someone, **bonuses):
    """Gives them perimeters that would otherwise take many levels."""
    someone.apply({"gear": {"charm": {"name": "Charm", "kind": "item", "equipped": True, "bonuses": bonuses}}})
    return someone


def slots_spent(sheet):
    return [part.label for part in sheet.budgets["equipment_slots"].spent_parts]
