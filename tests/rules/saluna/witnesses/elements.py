"""The elements: each creature's weakness, and each gift of Steel Arts."""

from functools import partial

from tests.rules.saluna.blocks import block, dice_in, lost, set_health, skirmish
from tests.rules.witnessing import witness

WEAK_TO = {
    "fire": "water",
    "water": "lightning",
    "lightning": "earth",
    "earth": "wind",
    "wind": "ice",
    "ice": "fire",
    "light": "dark",
    "dark": "light",
    "star": None,
    "acid": None,
}


def breathed_on(element, has):
    """Give what a breath of each element takes from a creature of this one, where that isn't the plain 3."""
    taken = {}
    for breath in WEAK_TO:
        fight = skirmish(block(traits=["elemental-breath"], element=breath), block(element=element if has else None))
        set_health(fight, B=30).battle.change("A", {"play": {"uses": {"elemental-breath": 1}}})
        fight.do("A", "breath", "B", faces=(3, 3))
        taken[breath] = 30 - fight.health("B")
    return {breath: amount for breath, amount in taken.items() if amount != 3}


for element, weakness in WEAK_TO.items():
    having = {element: -3} | ({weakness: 6} if weakness else {})
    witness(f"elements.{element}", without={}, having=having)(partial(breathed_on, element))


def struck(element, has, target=None, faces=(4, 4, 2, 2, 2, 2)):
    """A dagger rolls 8, and each Toughness die 2."""
    fight = skirmish(block("dagger", steel=element if has else None), target or block(), block(), ally=block())
    return fight, fight.place(B=2, C=3).do("A", "attack", "B", faces=faces)


@witness("elements.fire", without=(6, 0, 0), having=(6, 2, 0))
def fire_bursts_on_the_targets_allies(has):
    return lost(struck("fire", has)[0], "B", "C", "D")


@witness("elements.wind", without=6, having=8)
def wind_is_truer(has):
    return lost(struck("wind", has)[0], "B")


@witness("elements.earth", without=4, having=2)
def earth_ignores_armour_but_not_a_shield(has):
    return dice_in(struck("earth", has, block("mail", "buckler-shield"))[1], "Their defence")


@witness("elements.water", without={}, having={"poison": 3})
def water_poisons(has):
    return struck("water", has)[0].statuses("B")


@witness("elements.ice", without=6, having=6 + 4 + 4)
def ice_makes_a_4_critical(has):
    return lost(struck("ice", has)[0], "B")


@witness("elements.lightning", without=6, having=6 + 2)
def lightning_strikes_twice(has):
    return lost(struck("lightning", has)[0], "B")


@witness("abilities.steel-arts", without=6, having=6 + 2)
def a_weapons_element_finds_a_weakness(has):
    return lost(struck("water", has, block(element="fire"))[0], "B")
