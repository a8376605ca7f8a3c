"""Systopia in an encounter. TP pays for everything, so a turn has no other acts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.battle.battle_rules import (
    Aid,
    Aim,
    AnyCombatant,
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
from rules.documents import Document
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import Dice
from rules.play.statuses import untimed
from rules.sheet import Stat
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.checks import Check
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.actions.prompts import RECIPIENT
from rules.systopia.combat.attack import COVER_PENALTY
from rules.systopia.combat.damage import healing_received, soak
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.movement import collide, loosen_holds, stride_length, way_barred
from rules.systopia.combat.targets import BLAST_RADIUS, answers_against
from rules.systopia.encounter import tactics, turns
from rules.systopia.encounter.aids import aids_of
from rules.systopia.encounter.defences import defence_prompt, defences_against
from rules.systopia.encounter.judgements import apply_answer
from rules.systopia.encounter.reach import area_of, berserk_redirection, outside_the_blast, target_obstacle

ONE_TP = {"tp": 1}


class SystopiaBattleRules(BattleRules[SystopiaPlaybook]):
    least_spread = BLAST_RADIUS
    cover_effect = f"By default, cover is −{COVER_PENALTY} to hit, or to a spell's DC. It is no help against a blast."
    collision_effect = "By default, a pit deals a quarter of full HP to anyone on foot. Walls and bodies only stop you."

    def fighter(self, combatant: AnyCombatant) -> Fighter:
        return Fighter(combatant, self.playbook.rules)

    # Ruling: turn-order.
    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet["initiative"]

    def stride(self, combatant: AnyCombatant) -> Stride:
        fighter = self.fighter(combatant)
        return Stride(
            stride_length(fighter), ONE_TP, obstacle=fighter.refusal("moving"), flies=fighter.footing != "ground"
        )

    def move_obstacle(self, combatant: AnyCombatant, to: int, battlefield: Battlefield) -> str:
        return way_barred(battlefield, self.fighter(combatant), to)

    def moved(self, scene: Scene, start: int) -> None:
        if scene.battlefield:
            loosen_holds(scene.battlefield, scene.actor.id)

    def collided(self, scene: Scene, collision: Collision) -> None:
        collide(scene, Fighter(scene.actor, self.playbook.rules), collision)

    def fell(self, scene: Scene) -> None:
        turns.fell(scene, self.playbook)

    def equipped(self, scene: Scene, gear_ids: Sequence[str]) -> None:
        turns.pay_for_gear(scene, gear_ids, self.playbook)

    def judged(self, scene: Scene, judgement: Judgement, choice: str) -> None:
        apply_answer(scene, judgement, choice, self.playbook.rules)

    def redirection(
        self, combatant: AnyCombatant, action: Action, targets: Sequence[str], battlefield: Battlefield, dice: Dice
    ) -> Redirection | None:
        return berserk_redirection(action, targets, battlefield, dice) if isinstance(action, SystopiaAction) else None

    def begin_turn(self, scene: Scene) -> None:
        turns.begin_turn(scene, self.playbook)

    def end_turn(self, scene: Scene) -> None:
        turns.end_turn(scene, self.playbook)

    def end_round(self, scene: Scene) -> None:
        turns.follow_initiative(scene, self.playbook)

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return action.aim(answers) if isinstance(action, SystopiaAction) else Aim()

    def area(
        self,
        combatant: AnyCombatant,
        action: Action,
        answers: Answers,
        targets: Sequence[str],
        battlefield: Battlefield,
    ) -> Area | None:
        return area_of(action, answers, targets, battlefield) if isinstance(action, SystopiaAction) else None

    def asks(self, action: Action) -> Sequence[Prompt]:
        if isinstance(action, Check):
            return action.asks
        return [prompt for prompt in super().asks(action) if prompt != RECIPIENT]

    def implied(self, combatant: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        if not isinstance(action, SystopiaAction):
            return {}
        user, foe, is_first = action.user, self.fighter(target), situation.from_first is None
        answers = answers_against(user, foe, situation.distance, situation.battlefield, is_first=is_first)
        # The prompt reads one element's resistance, and the roll works out the right one from the target.
        answers["resistance"] = None
        if not is_first and situation.battlefield and situation.first:
            answers["outside"] = outside_the_blast(situation.battlefield, situation.first, foe.id)
        if not is_first and situation.battlefield and isinstance(action, UseAttack) and action.move.is_area:
            answers["is_spared"] = situation.battlefield.are_allies(user.id, foe.id)
        if foe.traits.defender_moves:
            answers["fast_defence"] = {each.value: each.evasion for each in defences_against(action, answers)}
        return answers

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        return target_obstacle(action, answers) if isinstance(action, SystopiaAction) else ""

    def defence(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        return defence_prompt(action, answers) if isinstance(action, SystopiaAction) else None

    def odds(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        if answers.get("is_spared") and answers.get("multi") != "all":
            return None
        odds, foe = action.odds(answers), self.fighter(target)
        soaked, multiple = soak(foe), healing_received(foe)
        if not (odds and odds.distribution and (soaked or multiple != 1)):
            return odds
        losses: defaultdict[int, Fraction] = defaultdict(Fraction)
        for damage, chance in odds.distribution.items():
            losses[damage * multiple if damage < 0 else max(damage - soaked, 0)] += chance
        mean = sum((loss * chance for loss, chance in losses.items()), Fraction())
        return replace(odds, mean=mean, distribution=dict(losses))

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return tactics.strikes_of(self.fighter(combatant), self.fighter(target))

    def aids(self, combatant: AnyCombatant, ally: AnyCombatant) -> Iterator[Aid]:
        return aids_of(self.fighter(combatant), self.fighter(ally))

    def compulsion(self, combatant: AnyCombatant, battlefield: Battlefield, dice: Dice) -> Compulsion | None:
        return tactics.compulsion_on(self.fighter(combatant), battlefield, dice)

    def turn_budget(self, combatant: AnyCombatant) -> Mapping[str, int]:
        return {"tp": max(combatant.sheet["tp_regen"], 1)}

    def sheet_state(self, play: Document) -> Document:
        state: Document = {}
        if play["statuses"]:
            state["statuses"] = untimed(play, "dc", "save", "break_roll", "fresh", "source")
        if "mimicry" in play:
            state["mimicry"] = play["mimicry"]
        if "turn" in play and play["turn"].get("stationary"):
            state["turn"] = {"stationary": True}
        return state

    def tactic_state(self, play: Document) -> Document:
        return tactics.state_of(play, self.sheet_state(play))

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return Spoils(Stat("EXP", remark="The book leaves a battle's EXP to the GM.").add("No set amount", 0))
