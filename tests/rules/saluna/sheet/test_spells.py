from fractions import Fraction
from itertools import product

import pytest

from rules.saluna import GAME
from rules.saluna.combat.calculators import SpellQuestion, chance_to_land
from rules.saluna.sheet.spells import chance_to_roll
from tests.rules.saluna.outfits import guide, mastered


def spells(build, school):
    advice = guide(build)
    return {line.spell.key: line for line in advice.spells(advice.ruleset.catalog.schools[school])}


def known(build, school):
    return [line.spell.number for line in spells(build, school).values() if line.known]


def test_an_art_casts_its_tier_and_those_below_while_in_training():
    build = {"abilities": mastered("red-arts-1") | {"red-arts-2": {}, "white-arts-1": {"equipped": False}}}
    assert (known(build, "red"), known(build, "white"), known(build, "black")) == (list(range(1, 13)), [], [])


@pytest.mark.parametrize(("red", "blue"), [(2, 1), (1, 2)])
def test_blue_arts_deliver_the_lower_of_the_two_tiers(red, blue):
    arts = [f"{school}-arts-{tier + 1}" for school, tiers in (("red", red), ("blue", blue)) for tier in range(tiers)]
    lines = spells({"abilities": mastered(*arts)}, "red").values()
    assert [line.spell.number for line in lines if line.on_weapon] == [1, 2, 3, 4, 5, 6]


def test_aether_kind_adds_1_to_the_roll():
    lines = spells({"race": "vaara"}, "black")
    assert [lines[key].chance for key in ("stone", "aera", "poison", "doom")] == [
        1,
        Fraction(21, 36),
        Fraction(1, 36),
        0,
    ]


@pytest.mark.parametrize(("number", "mind", "bonus", "chance"), [(1, 0, 1, 0), (1, -2, 0, 0), (24, 10**9, 0, 1)])
def test_no_dice_cast_nothing_and_a_great_many_cast_anything(number, mind, bonus, chance):
    assert chance_to_roll(number, mind, bonus) == chance


@pytest.mark.parametrize("reading", ["total", "number"])
@pytest.mark.parametrize("concentration", [False, True])
def test_a_counter_must_beat_the_casters_total_or_by_house_rule_the_number(reading, concentration):
    def lands(a, b, c, d):
        total = a + b + 1
        return total >= 7 and c + d <= {"total": total, "number": 7}[reading] + (1 if concentration else 0)

    spell = SpellQuestion(mind=2, bonus=1, number=7, defender_mind=2, concentration=concentration)
    expected = Fraction(sum(lands(*dice) for dice in product(range(1, 7), repeat=4)), 6**4)
    assert chance_to_land(spell, GAME.ruleset({"counter_beats": reading}).house) == expected


def test_the_calculator_gives_both_chances(visitor):
    # A 5 survives five of the defender's faces and a 6 all six.
    question = {"mind": 1, "number": 5, "defender_mind": 1}
    reply = visitor.post("/api/v1/systems/saluna/calculators/spell/", question, format="json")
    assert reply.json() == pytest.approx({"chance_to_roll": 2 / 6, "chance_to_land": 11 / 36})
