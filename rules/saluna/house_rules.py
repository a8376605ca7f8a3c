"""Saluna's house rules, and its ruleset."""

from typing import Literal

from rules.fields import Amount, Number
from rules.ruleset import HouseRules, Ruleset, extra_points, house_rule
from rules.saluna.catalog.effects import Percent
from rules.saluna.catalog.types import SalunaCatalog


class SalunaHouseRules(HouseRules):
    starting_money: Amount = house_rule(
        200, "Starting credits", "The book gives prices but no purse. This buys a weapon, armour and a few potions."
    )
    extra_equipment_slots: Number = extra_points("equipment slots")
    ability_price: Amount = house_rule(
        0, "Credits to start an ability", "The book speaks of buying abilities, but prices none."
    )
    counter_beats: Literal["total", "number"] = house_rule(
        "total",
        "What a counter must beat",
        "A defender's Mind roll must beat “the caster's spell”: either the caster's total or the spell's number.",
        "ruling",
    )
    status_turns: Amount = house_rule(
        3, "Turns that a status lasts", "For statuses that the book gives no time. Wherever it gives one, it is three."
    )
    blind_miss_percent: Percent = house_rule(
        50, "Attacks missed while blind (%)", "Blind lowers the chance to hit by no stated amount. This mirrors Blink."
    )


SalunaRules = Ruleset[SalunaCatalog, SalunaHouseRules]
