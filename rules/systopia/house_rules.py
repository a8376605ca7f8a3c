"""What a GM can change, where the book is silent or a table wants otherwise."""

from typing import Annotated

from pydantic import Field

from rules.fields import MAX_COUNT, Amount, Number
from rules.ruleset import HouseRules, Ruleset, exp_at_start, extra_points, house_rule
from rules.systopia.catalog.types import STARTING_EXP, SystopiaCatalog


class SystopiaHouseRules(HouseRules):
    starting_exp: Amount = exp_at_start(STARTING_EXP)
    extra_power_points: Number = extra_points("power points")
    extra_ability_points: Number = extra_points("ability points")
    extra_skill_points: Number = extra_points("skill points")
    extra_move_points: Number = extra_points("move points")
    drawback_cap: Amount | None = house_rule(
        None, "Most points from drawbacks", "The book puts no cap on what one attack can gain from drawbacks."
    )
    specials_only: bool = house_rule(
        True,
        "Rarer benefits and drawbacks are for specials",
        "Which attack types each row allowed is lost; only how many survives. Rows that allowed three or fewer "
        "are taken to be for specials. It is a note until a GM sets it.",
    )
    items_carried: Amount = house_rule(
        5, "Items carried", "Item Carrying adds to a limit that the book never gives. It is a note until a GM sets it."
    )
    status_rounds: Amount = house_rule(3, "Rounds that a status lasts", "The book says both three and five.")
    spaces_a_tp: Annotated[int, Field(ge=1, le=MAX_COUNT)] = house_rule(
        3, "Spaces moved for 1 TP", "The book has close and long range, but no rule for moving."
    )
    critical_multiplier: Amount = house_rule(
        2, "Critical damage multiplier", "The book has critical ranges, but never says what a critical hit does."
    )
    saved_damage_percent: Amount = house_rule(
        50,
        "Damage taken on a save (%)",
        "The target of a spell rolls d20 + Agility mod. The book gives no result for reaching the DC, but its "
        "Evasion ability implies that some damage is still taken.",
    )


SystopiaRules = Ruleset[SystopiaCatalog, SystopiaHouseRules]


class EnemyRules(Ruleset[SystopiaCatalog, SystopiaHouseRules]):
    """The rules for a stat block, under which levels go higher."""
