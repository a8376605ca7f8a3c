"""The choice that a battle puts to the target of an attack."""

from rules.crystallix.actions.prompts import DEFENCE
from rules.crystallix.combat.attack import AttackRoll
from rules.crystallix.combat.defence import DefenceOption, open_defences
from rules.crystallix.combat.fighter import Fighter
from rules.options import Choice
from rules.play.actions import Prompt
from rules.wording import counted, number

TAKE_IT = Choice("none", "Take the hit")


# Book: Stage 4: The Defense Phase.
def defence_prompt(defender: Fighter, attack_roll: AttackRoll) -> Prompt | None:
    """Taking the hit is offered only when every defence costs something."""
    if attack_roll.opposed:
        return None
    options = list(open_defences(defender, defender.pools, attack_roll))
    choices = [Choice(option.key, _label(option)) for option in options]
    if all(option.defence.hp_cost or any(option.costs.values()) for option in options):
        choices.append(TAKE_IT)
    return Prompt(DEFENCE.key, "Your defense", choices[0].value, choices)


def _label(option: DefenceOption) -> str:
    defence, agi, parries = option.defence, option.costs.get("agi", 0), option.costs.get("parry_points", 0)
    costs = [
        agi and f"{number(agi)} AGI",
        parries and counted(parries, "parry point"),
        defence.blocks and counted(defence.blocks, "block point"),
        defence.hp_cost and f"{number(defence.hp_cost)} HP",
    ]
    name = f"Parry with {option.counter.title}" if option.counter else defence.kind.title()
    price = ", ".join(cost for cost in costs if cost)
    return f"{name} ({price})" if price else name
