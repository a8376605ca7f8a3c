"""Crystallix in an encounter."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import (
    Aid,
    Aim,
    Area,
    BattleRules,
    Compulsion,
    Redirection,
    Situation,
    Spoils,
    Stride,
    Strike,
)
from rules.battle.battlefield import Battlefield, Collision
from rules.battle.state import Judgement
from rules.character import ActiveStatus, Edge
from rules.crystallix.actions.attacks import POWER, UseAttack
from rules.crystallix.actions.maneuvers import held_still
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.actions.prompts import DEFENCE, RATING, RECIPIENT, THEIR_MAGIC, AttackAction
from rules.crystallix.actions.turns import Utility
from rules.crystallix.combat.fighter import CrystallixCombatant
from rules.crystallix.combat.judgements import apply_judgement
from rules.crystallix.combat.movement import ROWS, STRIDE, collide
from rules.crystallix.encounter.areas import area_of
from rules.crystallix.encounter.attacks import facts_of, obstacle_to, questions_about
from rules.crystallix.encounter.defences import defence_prompt, usual_defence
from rules.crystallix.encounter.movement import after_falling, after_moving
from rules.crystallix.encounter.reach import aim_of, misleading_status, redirection_of
from rules.crystallix.encounter.spoils import spoils_of
from rules.crystallix.encounter.tactics import aids_of, strikes_of
from rules.crystallix.encounter.turns import begin_turn, counted_at, end_turn, pay_for_equipping
from rules.documents import Document
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import MAX_SIDES, Dice
from rules.play.statuses import untimed

SETTLED_BY_OTHERS = (DEFENCE.key, RATING.key, THEIR_MAGIC.key, POWER.key, "targets")


class CrystallixBattleRules(BattleRules[CrystallixPlaybook]):
    """Each side has a back row and a front row. The turn's AGI and actions are pools on the sheet."""

    unit = "row"
    length = ROWS
    starts = (1, ROWS)
    cover_effect = "By default, cover halves the accuracy of an attack from afar, unless Magic opposes it."
    collision_effect = "By default, a pit costs a quarter of full HP. Walls and bodies only stop you."

    # Book: Stage 1: The Initiative.
    def initiative(self, combatant: CrystallixCombatant, dice: Dice) -> int:
        bonus = self.playbook.fighter(combatant).modifiers.value("roll")
        return dice.total(1, min(combatant.sheet["initiative"], MAX_SIDES), "Initiative") + bonus

    # Book: Stage 3b: The Utility action.
    def stride(self, combatant: CrystallixCombatant) -> Stride:
        utility = Utility()
        obstacle = self.playbook.obstacle(combatant, utility) or held_still(self.playbook.fighter(combatant))
        return Stride(STRIDE, utility.costs({}), obstacle=obstacle)

    def counted_at(self, active: ActiveStatus) -> Edge:
        return counted_at(active, self.playbook.rules.catalog)

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook)

    def end_turn(self, scene: Scene) -> None:
        end_turn(scene, self.playbook)

    def moved(self, scene: Scene, start: int) -> None:
        after_moving(scene, self.playbook, start)

    def collided(self, scene: Scene, collision: Collision) -> None:
        collide(scene, collision)
        self.playbook.settle(scene)

    def fell(self, scene: Scene) -> None:
        after_falling(scene, self.playbook.fighter(scene.actor.combatant))

    def equipped(self, scene: Scene, gear_ids: Sequence[str]) -> None:
        pay_for_equipping(scene, self.playbook.fighter(scene.actor.combatant), gear_ids)

    def aim(self, combatant: CrystallixCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def area(
        self,
        combatant: CrystallixCombatant,
        action: Action,
        answers: Answers,
        targets: Sequence[str],
        battlefield: Battlefield,
    ) -> Area | None:
        if battlefield.grid.is_line or not isinstance(action, AttackAction):
            return None
        return area_of(action, answers, targets, battlefield)

    def asks(self, action: Action) -> Sequence[Prompt]:
        # An attack's target is the enemy, so its Heal still has to be told whom it is for.
        is_attack = isinstance(action, UseAttack) and not action.attack.is_self_buff
        settled = SETTLED_BY_OTHERS if is_attack else (*SETTLED_BY_OTHERS, RECIPIENT.key)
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
        """What the encounter knows wins over anything typed, and the target's choice over the attacker's."""
        answers, defender = action.answers(intent, target.sheet), self.playbook.fighter(target)
        answers = {**answers, **facts_of(self.playbook.fighter(combatant), action, answers, defender, situation)}
        if target.id != combatant.id and isinstance(action, AttackAction):
            answers[DEFENCE.key] = defence or usual_defence(action, answers, defender)
        return answers

    def obstacle(
        self, combatant: CrystallixCombatant, action: Action, answers: Answers, target: CrystallixCombatant
    ) -> str:
        return obstacle_to(self.playbook.fighter(combatant), action, answers, self.playbook.fighter(target))

    def questions(self, combatant: CrystallixCombatant, action: Action, answers: Answers) -> Sequence[Prompt]:
        return questions_about(action, answers)

    def judged(self, scene: Scene, judgement: Judgement, choice: str) -> None:
        apply_judgement(scene, self.playbook.fighter(scene.actor.combatant), judgement, choice)
        self.playbook.settle(scene)

    def redirection(
        self,
        combatant: CrystallixCombatant,
        action: Action,
        targets: Sequence[str],
        battlefield: Battlefield,
        dice: Dice,
    ) -> Redirection | None:
        return redirection_of(action, targets, battlefield, dice)

    def defence(
        self, combatant: CrystallixCombatant, action: Action, answers: Answers, target: CrystallixCombatant
    ) -> Prompt | None:
        return (
            defence_prompt(action, answers, self.playbook.fighter(target)) if isinstance(action, AttackAction) else None
        )

    def odds(
        self, combatant: CrystallixCombatant, action: Action, answers: Answers, target: CrystallixCombatant
    ) -> Odds | None:
        if isinstance(action, AttackAction):
            return action.odds_against(answers, self.playbook.fighter(target))
        return action.odds(answers)

    def strikes(self, combatant: CrystallixCombatant, target: CrystallixCombatant) -> Iterator[Strike]:
        return strikes_of(self.playbook.fighter(combatant), self.playbook.fighter(target))

    def aids(self, combatant: CrystallixCombatant, ally: CrystallixCombatant) -> Iterator[Aid]:
        return aids_of(self.playbook.fighter(combatant), self.playbook.fighter(ally))

    def compulsion(self, combatant: CrystallixCombatant, battlefield: Battlefield, dice: Dice) -> Compulsion | None:
        """The confused only attack, and `redirection` then draws their targets."""
        status = misleading_status(self.playbook.fighter(combatant))
        if status is None:
            return None
        allies = battlefield.allies(combatant.id) if status.attacks == "own-side" else []
        return Compulsion(allies or battlefield.foes(combatant.id))

    def sheet_state(self, play: Document) -> Document:
        """Of a status's order, only its place among the others matters."""
        if not play["statuses"]:
            return {}
        statuses = sorted(untimed(play).items(), key=lambda each: (each[1]["order"], each[0]))
        return {"statuses": {key: active | {"order": place} for place, (key, active) in enumerate(statuses)}}

    def spoils(self, combatant: CrystallixCombatant, beaten: Sequence[CrystallixCombatant]) -> Spoils:
        return spoils_of(beaten)
