"""Soluna in an encounter. Its combat chapter is lost, so nothing limits a turn, and the GM types damage."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Spoils, Strike
from rules.play.actions import Action, Answers, Prompt
from rules.play.rolling import Dice
from rules.soluna.actions.hardness import Sunder
from rules.soluna.actions.items import PATIENT
from rules.soluna.actions.playbook import SolunaPlaybook
from rules.soluna.encounter.reach import aim_of
from rules.soluna.encounter.spoils import spoils_of
from rules.soluna.sheet.hardness import challenge_key
from rules.soluna.sheet.stats import dice_key


class SolunaBattleRules(BattleRules[SolunaPlaybook]):
    has_forecast = False

    # Ruling: turn-order.
    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet[dice_key("dexterity")]

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action)

    def asks(self, action: Action) -> Sequence[Prompt]:
        """A challenge has no target to come from."""
        return [prompt for prompt in action.asks if not prompt.target_stat and prompt != PATIENT]

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        if isinstance(action, Sunder) and challenge_key(action.kind) not in target.sheet.stats:
            return f"They have no {action.kind} to strike."
        return ""

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return iter(())

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return spoils_of(combatant, beaten)
