"""The choice that a battle puts to the target of an attack."""

from rules.crystallix.actions.items import UNPLUG, UseCrystallixItem
from rules.crystallix.actions.prompts import DEFENCE, AttackAction
from rules.crystallix.actions.turns import Utility
from rules.crystallix.combat.attack import AttackRoll
from rules.crystallix.combat.declared import HAS_COVER
from rules.crystallix.combat.defence import USUAL, DefenceOption, open_defences, usual_option
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hits import IS_FRIEND
from rules.crystallix.combat.movement import CLOSE
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.wording import counted, number

TAKE_IT = Choice("none", "Take the hit")
PULL_IT_OUT = Choice(UNPLUG, "Pull the detonator out (1 AGI, 1 action)")


# Book: Stage 4: The Defense Phase.
def defence_prompt(action: AttackAction, answers: Answers, defender: Fighter) -> Prompt | None:
    """Taking the hit is offered only when every defence costs something."""
    roll = _roll_to_meet(action, answers, defender)
    if roll is None:
        return _unplugging(action, answers, defender)
    pools = defender.pools
    options = list(open_defences(defender, pools, roll))
    choices = [Choice(option.key, _label(option)) for option in options]
    if all(option.defence.hp_cost or any(option.costs.values()) for option in options):
        choices.append(TAKE_IT)
    return Prompt(DEFENCE.key, "Your defense", usual_option(defender, pools, roll, options).key, choices)


def usual_defence(action: AttackAction, answers: Answers, defender: Fighter) -> str:
    """Stand in for the default of `defence_prompt`, which need not be worked out until the roll."""
    return UNPLUG if _unplugging(action, answers, defender) else USUAL


def _roll_to_meet(action: AttackAction, answers: Answers, defender: Fighter) -> AttackRoll | None:
    declared = action.declare(answers)
    if declared is None or declared.roll.opposed or (declared.heals_friends and answers.get(IS_FRIEND)):
        return None
    return declared.roll_at(defender, has_cover=HAS_COVER in answers)


def _is_a_bomb(use: UseCrystallixItem) -> bool:
    return use.item.target == "everyone" and use.sure_damage > 0 and not use.user.modifiers.forbidden_by("target_dodge")


# Ruling: c-4.
def _unplugging(action: AttackAction, answers: Answers, defender: Fighter) -> Prompt | None:
    if not (isinstance(action, UseCrystallixItem) and _is_a_bomb(action)):
        return None
    can_pay = all(cost <= defender.pools[pool] for pool, cost in Utility().costs({}).items())
    is_at_hand = answers.get("distance", 0) <= CLOSE and not (answers.get(IS_FRIEND) or defender.vehicle)
    if can_pay and is_at_hand and defender.can_act:
        return Prompt(DEFENCE.key, "Your defense", UNPLUG, [PULL_IT_OUT, TAKE_IT])
    return None


def _label(option: DefenceOption) -> str:
    defence, agi, parries = option.defence, option.costs.get("agi", 0), option.costs.get("parry_points", 0)
    costs = [
        agi and f"{number(agi)} AGI",
        parries and counted(parries, "parry point"),
        defence.blocks and counted(defence.blocks, "block point"),
        (energy := option.costs.get("energy")) and f"{number(energy)} energy",
        defence.hp_cost and f"{number(defence.hp_cost)} HP",
    ]
    name = f"Parry with {option.counter.title}" if option.counter else defence.kind.title()
    price = ", ".join(cost for cost in costs if cost)
    return f"{name} ({price})" if price else name
