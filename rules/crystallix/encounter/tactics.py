"""The strikes that an automatic turn and the forecast choose from."""

from collections.abc import Iterator

from rules.battle.battle_rules import Strike
from rules.crystallix.actions.attacks import HAZARD, UseAttack
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.actions.prompts import DEFENCE
from rules.crystallix.actions.spells import Cast, spell_actions
from rules.crystallix.combat.fighter import CrystallixCombatant, Fighter
from rules.crystallix.encounter.reach import aim_of
from rules.play.actions import Intent
from rules.play.playbook import why_not


def strikes_of(playbook: CrystallixPlaybook, combatant: CrystallixCombatant, defender: Fighter) -> Iterator[Strike]:
    """Each is unamplified, at one target. One that can't be dodged counts as a hit, as blocks and parries run out."""
    for action in _routine_attacks(playbook.fighter(combatant)):
        direct = {HAZARD.key: "without"} if HAZARD in action.asks else {}
        answers = {**action.usual_answers(), **direct}
        declared, aim = action.declare(answers), aim_of(action, answers)
        if not declared or not aim or action.user.needs_winding_up(action.agi(answers)):
            continue
        if "dodge" in declared.roll.denies or (defender.modifiers.forbidden_by("dodge") and not declared.roll.opposed):
            answers[DEFENCE.key] = "none"
        stopped = why_not(playbook, combatant, action, answers, paying=False)
        odds = None if stopped else action.odds_against(answers, defender)
        if odds and odds.distribution:
            yield Strike(Intent(action=action.key, choices=direct), odds.distribution, aim.reach, action.costs(answers))


def _routine_attacks(user: Fighter) -> Iterator[UseAttack | Cast]:
    """A super's requirement, like a spell that may hurt the wrong people, needs someone's judgement."""
    yield from (UseAttack(user, attack) for attack in user.attacks if attack.has_split)
    yield from (cast for cast in spell_actions(user) if cast.rolls and not cast.spell.picks_its_victims)
