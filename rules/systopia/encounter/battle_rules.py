"""Systopia in an encounter. TP pays for everything, so a turn has no other acts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Situation, Spoils, Stride, Strike
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import Dice
from rules.sheet import Stat
from rules.systopia.actions.attacks import RECIPIENT, UseAttack
from rules.systopia.actions.checks import Check
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.combat.attack import critical_taken
from rules.systopia.combat.checks import check_bonus
from rules.systopia.combat.damage import soak
from rules.systopia.combat.defence import evasion_bonuses, shot_kind
from rules.systopia.combat.fighter import Fighter
from rules.systopia.encounter import turns
from rules.systopia.encounter.defences import defence_prompt
from rules.systopia.encounter.reach import aim_of, target_obstacle
from rules.systopia.encounter.tactics import strikes_of


class SystopiaBattleRules(BattleRules[SystopiaPlaybook]):
    # Ruling: turn-order.
    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet["initiative"]

    # Ruling: moving.
    def stride(self, combatant: AnyCombatant) -> Stride:
        fighter = Fighter(combatant, self.playbook.rules)
        obstacle = fighter.refusal("moving")
        if not obstacle and fighter.character.play.notes.stationary:
            obstacle = "Your Stationary attack keeps you here until your next turn."
        length = max(fighter.value("movement", fighter.rules.house.spaces_a_tp), 1)
        return Stride(length, {"tp": 1}, obstacle=obstacle or fighter.helplessness())

    def begin_turn(self, scene: Scene) -> None:
        turns.begin_turn(scene, self.playbook)

    def end_turn(self, scene: Scene) -> None:
        turns.end_turn(scene, self.playbook)

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def asks(self, action: Action) -> Sequence[Prompt]:
        if isinstance(action, Check):
            return action.asks
        return [prompt for prompt in super().asks(action) if prompt != RECIPIENT]

    def implied(self, combatant: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        answers: dict[str, int | str] = {"distance": situation.distance}
        foe = Fighter(target, self.playbook.rules)
        if situation.from_first is not None:
            answers["from_first"] = situation.from_first
        if isinstance(action, UseSystopiaItem):
            elements = foe.catalog.elements if action.item.elemental else ()
            answers |= {f"resistance.{key}": foe.resistance_to([key]) for key in elements}
            answers |= {"save": check_bonus(foe, "agility").value, **critical_taken(foe)}
        elif isinstance(action, UseAttack) and not action.is_friendly:
            answers |= {
                **action.target_answers(foe),
                **evasion_bonuses(foe),
                "shot": shot_kind(action.user, action.attack),
            }
            if situation.from_first == 0 and "area_dc" in action.stats:
                answers |= {"area_dc": action.stats["area_dc"].value, "escape": check_bonus(foe, "agility").value}
        return answers

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        return target_obstacle(combatant, action, answers, target)

    def defence(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        return defence_prompt(self.playbook, action, answers, target)

    def odds(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        odds, soaked = action.odds(answers), soak(target.character, self.playbook.rules)
        if not (soaked and odds and odds.distribution):
            return odds
        losses: defaultdict[int, Fraction] = defaultdict(Fraction)
        for damage, chance in odds.distribution.items():
            losses[min(damage, max(damage - soaked, 0))] += chance
        mean = sum((loss * chance for loss, chance in losses.items()), Fraction())
        return replace(odds, mean=mean, distribution=dict(losses))

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return strikes_of(self, combatant, target)

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return Spoils(Stat("EXP", remark="The book leaves a battle's EXP to the GM.").add("No set amount", 0))
