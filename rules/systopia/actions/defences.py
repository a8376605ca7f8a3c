"""Answering an attack with a Defender move."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.play.actions import Answers, Intent
from rules.play.actors import Combatant, Scene
from rules.play.playbook import AnyPlaybook, why_not
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.combat.attack import AttackRoll, RollResult, in_the_blast
from rules.systopia.combat.defence import NO_DEFENCE, Defence, absorb, defences_with, send_back
from rules.systopia.combat.fighter import Fighter


# Ruling: counters.
def open_defences(
    playbook: AnyPlaybook, defender: Combatant[Any], answers: Answers
) -> Iterator[tuple[Defence, UseAttack]]:
    """List the defences that suit an attack and can be paid for, each with the action that makes it."""
    fighter = Fighter(defender, playbook.rules)
    for attack in () if in_the_blast(answers) else fighter.defender_attacks():
        action = UseAttack(playbook, fighter, attack, (), defend)
        if not why_not(playbook, defender, action, action.usual_answers()):
            for defence in defences_with(fighter, attack, answers, friendly=action.is_friendly):
                yield defence, action


# Ruling: counters.
def defend(attack: UseAttack, scene: Scene, roll: AttackRoll, strikes: Sequence[RollResult]) -> None:
    """Make the defence that the target chose, once however many of the strikes missed."""
    attacker, defender, chosen = scene.actor, scene.target, roll.answers.get("defence", NO_DEFENCE)
    if defender is None or chosen == NO_DEFENCE:
        return
    offered = open_defences(attack.playbook, Combatant(defender.id, defender.character, defender.sheet), roll.answers)
    defence, action = next((each for each in offered if each[0].value == chosen), (None, None))
    if defence is None or action is None:
        return
    opening = defender.pools["hp"] > 0 and any(map(defence.answers, strikes))
    if not opening and not defence.evasion:
        return
    costs = action.costs(action.usual_answers())
    for pool, cost in costs.items():
        defender.change(pool, -cost)
    own = scene.answered_by(defender, "no opening")
    if action.is_friendly:
        own.target = None
    if opening and defence.kind == "counter":
        answers = action.answers(Intent(action=action.key), attacker.sheet)
        action.perform(own, {**answers, **action.target_answers(roll.user)})
    elif opening and defence.kind == "deflect":
        send_back(own, action.attack, roll, attacker)
    elif opening:
        absorb(own, defence.kind, roll, attack.costs(roll.answers).get("sp", 0))
    action.playbook.afterwards(own, costs)
    scene.retell(f"{defender.character.name}'s {action.name}", own)
