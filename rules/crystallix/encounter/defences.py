"""The choice that a battle puts to the target of an attack."""

from rules.crystallix.combat.attack import Blow
from rules.crystallix.combat.defence import Stance, open_stances
from rules.crystallix.combat.effects import DEFENSE
from rules.crystallix.combat.fighter import Fighter
from rules.options import Choice
from rules.play.actions import Prompt
from rules.wording import counted, number

TAKE_IT = Choice("none", "Take the hit")


def defense_choice(defender: Fighter, blow: Blow) -> Prompt | None:
    """Taking the hit is offered only when every defense costs something."""
    if blow.opposed:
        return None
    stances = list(open_stances(defender, defender.pools, blow))
    choices = [Choice(stance.key, _label(stance)) for stance in stances]
    if all(stance.guard.toll or any(stance.costs.values()) for stance in stances):
        choices.append(TAKE_IT)
    return Prompt(DEFENSE.key, "Your defense", choices[0].value, choices)


def _label(stance: Stance) -> str:
    guard, agi, parries = stance.guard, stance.costs.get("agi", 0), stance.costs.get("parry_points", 0)
    costs = [
        agi and f"{number(agi)} AGI",
        parries and counted(parries, "parry point"),
        guard.blocks and counted(guard.blocks, "block point"),
        guard.toll and f"{number(guard.toll)} HP",
    ]
    name = f"Parry with {stance.counter.attack.title}" if stance.counter else guard.kind.title()
    price = ", ".join(cost for cost in costs if cost)
    return f"{name} ({price})" if price else name
