"""Whom each action can be aimed at, and what it takes from a turn."""

from rules.battle.battle_rules import Aim, AnyCombatant
from rules.play.actions import Action, Answers
from rules.play.items import UseItem
from rules.soluna.actions.stealth import is_hidden_from
from rules.soluna.actions.turns import TurnAction
from rules.soluna.house_rules import SolunaRules


# Ruling: a-turn.
def aim_of(action: Action, answers: Answers, rules: SolunaRules) -> Aim | None:
    if not isinstance(action, TurnAction) or not action.fits_a_battle(answers):
        return None
    # Release 0.1.0 took no target for an item.
    least = 0 if isinstance(action, UseItem) else 1
    if not rules.house.enforces_turns:
        return Aim(action.at, most_targets=action.most_targets, least_targets=least)
    acts: dict[str, int] = {action.takes: 1} if action.takes in ("main", "move") else {}
    return Aim(action.at, action.reach(answers), action.most_targets, acts, least_targets=least)


def obstacle_at(combatant: AnyCombatant, action: TurnAction, answers: Answers, target: AnyCombatant) -> str:
    if action.at == "foe" and action.takes == "main":
        if target.id == combatant.id:
            return "You can't aim this at yourself."
        if is_hidden_from(target, combatant.id):
            return "They are hiding. Notice them first."
    return action.obstacle_at(answers, target)
