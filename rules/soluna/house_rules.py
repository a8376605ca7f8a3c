"""Soluna's house rules, and its ruleset."""

from typing import Annotated

from pydantic import Field

from rules.fields import Amount, Number
from rules.ruleset import HouseRules, Ruleset, extra_points, house_rule
from rules.soluna.catalog.types import SolunaCatalog


class SolunaHouseRules(HouseRules):
    extra_skill_points: Number = extra_points("skill points")
    inherent_dice: Amount = house_rule(
        1, "Dice in an untrained skill", "The book lets anyone try any skill, but never says what they roll."
    )
    ties_succeed: bool = house_rule(
        False, "A tie succeeds", "The book says to beat a challenge, so a total that only equals it fails."
    )
    item_healing: Amount = house_rule(
        5, "Health that a healing item restores", "The armoury is lost. This stands in until an item is given its own."
    )
    augment_price: Amount = house_rule(
        25,
        "Price of an augment, for each point of challenge ($)",
        "The armoury is lost. This and the base item's price stand in until you type the finished item's real one.",
    )
    limited_turns: bool = house_rule(
        True,
        "A turn has one main action and one move, and reach counts",
        "The book names both kinds of action, but the chapter that counted them is lost. Saluna allows one of each. "
        "It is a note until a GM sets it.",
    )
    feet_per_fall_damage: Annotated[Amount, Field(ge=1)] = house_rule(
        2, "Feet of a fall for each point of damage", "The chapter on falling is lost."
    )
    shake_off_challenge: Amount = house_rule(
        5, "Challenge to shake off a status", "The book lets Aid help with this roll, but never gives the roll itself."
    )

    @property
    def enforces_turns(self) -> bool:
        """The limits on a turn are only a default, so they refuse nothing until a GM sets them."""
        return bool(self.enforcement("limited_turns"))


SolunaRules = Ruleset[SolunaCatalog, SolunaHouseRules]
