from fractions import Fraction
from itertools import product

from tests.rules.playing import Player


def player(gear=None, play=None, house_rules=None, **build):
    return Player("soluna", house_rules, build=build, gear=gear or {}, play=play or {})


def actions(who):
    return {action.key for action in who.playbook.actions(who.combatant)}


def share(dice, holds):
    """Of all the ways that many d6 can fall, by trying each."""
    return Fraction(sum(bool(holds(faces)) for faces in product(range(1, 7), repeat=dice)), 6**dice)
