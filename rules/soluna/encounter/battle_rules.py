"""Soluna in an encounter. Its combat chapter is lost, so nothing limits a turn, and the GM types damage."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Spoils, Strike
from rules.play.actions import Action, Answers, Prompt
from rules.play.items import UseItem
from rules.play.rolling import Dice
from rules.sheet import Stat
from rules.soluna.actions.abilities import UseAbility
from rules.soluna.actions.checks import OpposedCheck, PlainCheck
from rules.soluna.actions.hardness import Sunder
from rules.soluna.actions.items import PATIENT, UseHealingItem
from rules.soluna.actions.playbook import SolunaPlaybook
from rules.soluna.actions.task_actions import TryTask
from rules.soluna.sheet.hardness import challenge_key
from rules.soluna.sheet.levels import battle_exp
from rules.soluna.sheet.stats import dice_key


class SolunaBattle(BattleRules[SolunaPlaybook]):
    has_forecast = False

    def initiative(self, fighter: AnyCombatant, dice: Dice) -> int:
        return fighter.sheet[dice_key("dexterity")]

    def aim(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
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

    def asks(self, action: Action) -> Sequence[Prompt]:
        """A challenge has no target to come from."""
        return [prompt for prompt in action.asks if not prompt.target_stat and prompt != PATIENT]

    def obstacle(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        if isinstance(action, Sunder) and challenge_key(action.kind) not in target.sheet.stats:
            return f"They have no {action.kind} to strike."
        return ""

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return iter(())

    def spoils(self, fighter: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        level = fighter.sheet["level"]
        exp = Stat("EXP", remark="Each foe is worth its level less yours, and never less than 0.")
        for foe in beaten:
            theirs = foe.sheet["level"]
            exp.add(f"{foe.character.name}, level {theirs}", battle_exp(level, [theirs]), "ruling")
        return Spoils(exp)
