"""The choice that is put to the target of an attack, and what an automatic defender does."""

from collections.abc import Sequence

from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.combat.defence import COUNTERS, NO_DEFENCE, Defence, open_defences
from rules.systopia.combat.fighter import Fighter
from rules.wording import number, signed

PURPOSES = {
    "counter": "hit back",
    "flurry": "hit back with every strike",
    "charged": "hit back at ×2",
    "deflect": "send it back",
    "absorb-hp": "gain HP",
    "absorb-sp": "gain SP",
}
WORTH_ITS_TP = 0.8
"""An automatic defender counters if that gets this share of the damage that the TP would get on their own turn."""


# Ruling: counters.
def defences_against(action: SystopiaAction, answers: Answers) -> list[Defence]:
    """List the defences that suit any attack that the action may come to."""
    target: Fighter = answers["target"]
    moves = action.hostile_moves(answers) if target.traits.defender_moves else ()
    found = {each.value: each for move in moves for each in open_defences(target, action.user, move, answers)}
    return list(found.values())


def defence_prompt(action: SystopiaAction, answers: Answers) -> Prompt | None:
    defences = defences_against(action, answers)
    if not defences:
        return None
    choices = [Choice(NO_DEFENCE, "Keep your TP"), *(Choice(each.value, _label(each)) for each in defences)]
    return Prompt("defence", "Answer", _usual(defences, answers["target"], action.user), choices)


def _label(defence: Defence) -> str:
    costs = defence.costs
    price = ", ".join(f"{number(costs[pool])} {pool.upper()}" for pool in ("tp", "sp", "hp") if pool in costs)
    miss = f"a miss by {defence.margin}" if defence.margin else "a miss"
    when = f"paid now, for {signed(defence.evasion)} Evasion" if defence.evasion else "only if used"
    return f"{defence.move.title}: {PURPOSES[defence.kind]} on {miss} ({price or 'no cost'} {when})"


def _usual(defences: Sequence[Defence], defender: Fighter, attacker: Fighter) -> str:
    """Choose the defence that is worth most, and Fast Defense only with TP that the next turn would waste."""
    spare = defender.pool("tp") + defender.sheet["tp_regen"] - defender.sheet["tp_max"]
    useful = [
        (worth, each.evasion, each.value)
        for each in defences
        if (not each.evasion or each.costs.get("tp", 0) <= spare) and (worth := _worth(each, defender, attacker, spare))
    ]
    return max(useful)[-1] if useful else NO_DEFENCE


def _worth(defence: Defence, defender: Fighter, attacker: Fighter, spare_tp: int) -> float:
    move, tp = defence.move, defence.costs.get("tp", 0)
    if defence.costs.get("hp", 0) >= defender.pool("hp"):
        return 0
    if defence.kind == "absorb-hp" or (defence.kind in COUNTERS and move.attack.heals):
        return 2 if 2 * defender.pool("hp") < defender.sheet["hp"] or (tp <= spare_tp and _is_hurt(defender)) else 0
    if defence.kind not in COUNTERS or move.is_friendly:
        return 0.5 if defence.kind == "absorb-sp" or move.is_friendly else 1
    # A counter would end a charge.
    if defender.notes.charge or attacker.resistance_to(defender.elements(move.elements)) >= 100:
        return 0
    armor, times = attacker.sheet["defense"], {"flurry": move.numbers.get("strikes", 1)}.get(defence.kind, 1)
    damage = times * max(move.damage * (2 if defence.kind == "charged" else 1) - armor, 0)
    own_turn = (each for each in defender.traits.moves.values() if not (each.attack.is_defender or each.is_friendly))
    usual = max(((each.damage - armor) / max(each.numbers["tp"], 1) for each in own_turn), default=0)
    rate = damage / max(tp - max(spare_tp, 0), 0.5)
    return 1 + rate if (damage or move.bad) and rate >= WORTH_ITS_TP * usual else 0


def _is_hurt(fighter: Fighter) -> bool:
    return fighter.pool("hp") < fighter.sheet["hp"]
