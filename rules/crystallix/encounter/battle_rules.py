"""Crystallix in an encounter."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import Aim, BattleRules, Situation, Spoils, Stride, Strike
from rules.crystallix.actions.attacks import UseAttack
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.actions.prompts import DEFENCE, OUT_OF_TURN, RATING, RECIPIENT, THEIR_MAGIC, AttackAction
from rules.crystallix.actions.turns import Utility
from rules.crystallix.combat.fighter import CrystallixCombatant
from rules.crystallix.encounter.defences import defence_prompt
from rules.crystallix.encounter.reach import aim_of
from rules.crystallix.encounter.spoils import spoils_of
from rules.crystallix.encounter.tactics import strikes_of
from rules.crystallix.encounter.turns import begin_turn, end_turn
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import MAX_SIDES, Dice

SETTLED_BY_TARGETS = (DEFENCE.key, RATING.key, THEIR_MAGIC.key, "targets")


class CrystallixBattleRules(BattleRules[CrystallixPlaybook]):
    """Each side has a back row and a front row. The turn's AGI and actions are pools on the sheet."""

    # Ruling: rows.
    unit = "row"
    length = 4
    starts = (1, 4)

    # Book: Stage 1: The Initiative.
    def initiative(self, combatant: CrystallixCombatant, dice: Dice) -> int:
        bonus = self.playbook.fighter(combatant).modifiers.value("roll")
        return dice.total(1, min(combatant.sheet["initiative"], MAX_SIDES), "Initiative") + bonus

    # Book: Stage 3b: The Utility action.
    def stride(self, combatant: CrystallixCombatant) -> Stride:
        utility = Utility()
        return Stride(self.length, utility.costs({}), obstacle=self.playbook.obstacle(combatant, utility))

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook)

    def end_turn(self, scene: Scene) -> None:
        end_turn(scene, self.playbook)

    def aim(self, combatant: CrystallixCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def asks(self, action: Action) -> Sequence[Prompt]:
        # An attack's target is the enemy, so its Heal still has to be told whom it is for.
        is_attack = isinstance(action, UseAttack) and not action.attack.is_self_buff
        settled = SETTLED_BY_TARGETS if is_attack else (*SETTLED_BY_TARGETS, RECIPIENT.key)
        return [prompt for prompt in action.asks if prompt.key not in settled]

    def answers_against(
        self,
        combatant: CrystallixCombatant,
        action: Action,
        intent: Intent,
        target: CrystallixCombatant,
        situation: Situation,
        defence: str = "",
    ) -> Answers:
        """No typed number stands in for the count of targets, as they share an attack's damage."""
        counts_down_next = target.id != combatant.id and target.character.play.round > 1
        facts = {"targets": situation.target_count, OUT_OF_TURN: counts_down_next}
        return {**super().answers_against(combatant, action, intent, target, situation, defence), **facts}

    def defence(
        self, combatant: CrystallixCombatant, action: Action, answers: Answers, target: CrystallixCombatant
    ) -> Prompt | None:
        declared = action.declare(answers) if isinstance(action, AttackAction) else None
        return defence_prompt(self.playbook.fighter(target), declared.roll) if declared else None

    def odds(
        self, combatant: CrystallixCombatant, action: Action, answers: Answers, target: CrystallixCombatant
    ) -> Odds | None:
        if isinstance(action, AttackAction):
            return action.odds_against(answers, self.playbook.fighter(target))
        return action.odds(answers)

    def strikes(self, combatant: CrystallixCombatant, target: CrystallixCombatant) -> Iterator[Strike]:
        return strikes_of(self.playbook, combatant, self.playbook.fighter(target))

    def spoils(self, combatant: CrystallixCombatant, beaten: Sequence[CrystallixCombatant]) -> Spoils:
        return spoils_of(beaten)
