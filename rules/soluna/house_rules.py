"""Soluna's house rules, and its ruleset."""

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


SolunaRules = Ruleset[SolunaCatalog, SolunaHouseRules]
