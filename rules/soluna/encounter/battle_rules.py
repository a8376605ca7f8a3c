"""Soluna in an encounter. Its combat chapter is lost, so a turn and an attack follow Saluna, by default."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import (
    Aid,
    Aim,
    AnyCombatant,
    BattleRules,
    Redirection,
    Situation,
    Spoils,
    Stride,
    Strike,
)
from rules.battle.battlefield import Battlefield, Collision
from rules.battle.state import Judgement
from rules.documents import Document
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import Dice
from rules.play.statuses import untimed
from rules.soluna.actions.attacks import BEHIND_COVER, COVER_PENALTY, PENALTY, Attack
from rules.soluna.actions.items import DISTANCE, PATIENT, UseDamagingItem
from rules.soluna.actions.judgements import apply_effect
from rules.soluna.actions.movement import why_blocked
from rules.soluna.actions.playbook import SolunaPlaybook
from rules.soluna.actions.turns import TurnAction
from rules.soluna.combat.falls import FALL, collide, finish_fall
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.grapples import captive_of, part_grapples, settle_grapples
from rules.soluna.combat.statuses import end_with
from rules.soluna.encounter.defences import defence_prompt
from rules.soluna.encounter.reach import aim_of, obstacle_at
from rules.soluna.encounter.spoils import spoils_of
from rules.soluna.encounter.turns import ACTS, begin_turn, go_astray, pay_for_equipping
from rules.soluna.sheet.stats import dice_key


class SolunaBattleRules(BattleRules[SolunaPlaybook]):
    has_forecast = False
    cover_effect = (
        f"By default, cover takes {COVER_PENALTY} off an attack or a throw, and is moderate concealment for hiding."
    )
    collision_effect = "A pit is a fall, whose height the GM gives, unless you fly. Walls and bodies only stop you."

    def __init__(self, playbook: SolunaPlaybook) -> None:
        super().__init__(playbook)
        if playbook.rules.house.enforces_turns:
            # A move may be a single space, so the sides start within reach of each other.
            self.acts, self.starts = ACTS, (6, 7)

    # Ruling: turn-order.
    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet[dice_key("dexterity")]

    # Ruling: moving.
    def stride(self, combatant: AnyCombatant) -> Stride:
        rules = self.playbook.rules
        fighter = Fighter.of(combatant, rules)
        name, flies = fighter.forbidden("moving"), bool(fighter.build.flies)
        obstacle = f"{name}: you can't move." if name else ""
        if not rules.house.enforces_turns:
            return Stride(self.length, obstacle=obstacle, flies=flies)
        obstacle = obstacle or ("Let go first." if captive_of(combatant) else "")
        return Stride(combatant.sheet["move"], acts={"move": 1}, obstacle=obstacle, always_steps=True, flies=flies)

    def move_obstacle(self, combatant: AnyCombatant, to: int, battlefield: Battlefield) -> str:
        return why_blocked(battlefield, combatant.id, to, self.playbook.rules)

    def moved(self, scene: Scene, start: int) -> None:
        end_with(scene, scene.actor, "moving", self.playbook.rules)
        part_grapples(scene, start, self.playbook.rules)
        settle_grapples(scene, self.playbook.rules)

    def collided(self, scene: Scene, collision: Collision) -> None:
        collide(scene, collision, self.playbook.rules)

    def fell(self, scene: Scene) -> None:
        settle_grapples(scene, self.playbook.rules)

    def equipped(self, scene: Scene, gear_ids: Sequence[str]) -> None:
        pay_for_equipping(scene, gear_ids, self.playbook.rules)

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook.rules)

    def questions(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Sequence[Prompt]:
        return action.questions(answers) if isinstance(action, TurnAction) else ()

    def judged(self, scene: Scene, judgement: Judgement, choice: str) -> None:
        apply = finish_fall if judgement.key == FALL else apply_effect
        apply(scene, choice, self.playbook.rules)

    def redirection(
        self, combatant: AnyCombatant, action: Action, targets: Sequence[str], battlefield: Battlefield, dice: Dice
    ) -> Redirection | None:
        is_attack = isinstance(action, TurnAction) and action.is_attack
        return go_astray(combatant, targets, battlefield, dice, self.playbook.rules) if is_attack else None

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers, self.playbook.rules)

    def asks(self, action: Action) -> Sequence[Prompt]:
        """A challenge has no target to come from."""
        return [prompt for prompt in action.asks if not prompt.target_stat and prompt not in (PATIENT, DISTANCE)]

    def implied(self, combatant: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        if not isinstance(action, TurnAction):
            return {}
        answers = action.implied(target, situation.distance, situation.battlefield)
        if situation.cover and isinstance(action, Attack | UseDamagingItem):
            return {**answers, PENALTY: answers[PENALTY] - COVER_PENALTY, BEHIND_COVER: True}
        return answers

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        return obstacle_at(combatant, action, answers, target) if isinstance(action, TurnAction) else ""

    def defence(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        return defence_prompt(action, answers, target) if isinstance(action, Attack) else None

    def odds(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        return action.odds_against(answers, target) if isinstance(action, TurnAction) else action.odds(answers)

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return iter(())

    def aids(self, combatant: AnyCombatant, ally: AnyCombatant) -> Iterator[Aid]:
        return iter(())

    def sheet_state(self, play: Document) -> Document:
        return {
            "statuses": untimed(play, "other", "challenge", "seconds", "option_taken"),
            "projects": play.get("projects", {}),
        }

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return spoils_of(combatant, beaten)
