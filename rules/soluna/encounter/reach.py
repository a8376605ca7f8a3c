"""Whom each action can be aimed at. The combat chapter is lost, so distance never matters."""

from rules.battle.battle_rules import Aim
from rules.play.actions import Action
from rules.play.items import UseItem
from rules.soluna.actions.abilities import UseAbility
from rules.soluna.actions.checks import OpposedCheck, PlainCheck
from rules.soluna.actions.hardness import Sunder
from rules.soluna.actions.items import UseHealingItem
from rules.soluna.actions.tasks import TryTask


def aim_of(action: Action) -> Aim | None:
    if isinstance(action, TryTask):
        task = action.task
        # Repair takes an hour, and Sunder has actions that know the piece struck.
        if task.by_size:
            return None
        # The maneuvers that roll a perimeter are escapes.
        if task.opposing_skill or (task.skill == "combat" and not task.perimeter):
            return Aim("foe")
        return Aim("ally") if task.skill == "aid" else Aim()
    if isinstance(action, OpposedCheck | Sunder):
        return Aim("foe")
    if isinstance(action, UseHealingItem):
        return Aim("ally")
    return Aim() if isinstance(action, PlainCheck | UseAbility | UseItem) else None
