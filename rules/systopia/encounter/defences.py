"""The choice that is put to the target of an attack."""

from rules.battle.battle_rules import AnyCombatant
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.play.playbook import AnyPlaybook
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.defences import open_defences
from rules.systopia.combat.defence import NO_DEFENCE, Defence
from rules.wording import number, signed

PURPOSES = {"counter": "hit back", "deflect": "send it back", "absorb-hp": "gain HP", "absorb-sp": "gain SP"}


# Ruling: counters.
def defence_prompt(playbook: AnyPlaybook, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
    if not isinstance(action, UseAttack) or action.is_friendly or action.attack.always_lands:
        return None
    choices = [
        Choice(defence.value, _label(defence, counter)) for defence, counter in open_defences(playbook, target, answers)
    ]
    return Prompt("defence", "Answer", NO_DEFENCE, [Choice(NO_DEFENCE, "Keep your TP"), *choices]) if choices else None


def _label(defence: Defence, action: UseAttack) -> str:
    costs = action.costs(action.usual_answers())
    price = ", ".join(f"{number(costs[pool])} {pool.upper()}" for pool in ("tp", "sp", "hp") if pool in costs)
    miss = f"a miss by {defence.margin}" if defence.margin else "a miss"
    when = f"paid now, for {signed(defence.evasion)} Evasion" if defence.evasion else "only if used"
    return f"{action.name}: {PURPOSES[defence.kind]} on {miss} ({price or 'no cost'} {when})"
