"""Saluna's encounters: Speed sets the order, and a turn has a move, a main and a free act."""

from collections.abc import Iterator, Mapping, Sequence

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Situation, Spoils, Stride, Strike
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Scene
from rules.play.rolling import Dice
from rules.saluna.actions.attacks import Breathe
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.spells import Cast
from rules.saluna.combat.defence import parry_answers
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.encounter.defences import against_attack, against_spell
from rules.saluna.encounter.reach import FREE, MAIN, MOVE, aim_of, target_obstacle
from rules.saluna.encounter.spoils import spoils_of
from rules.saluna.encounter.tactics import DamagingSpells, strikes_of
from rules.saluna.encounter.turns import EncounterPlaybook, begin_turn
from rules.saluna.sheet.pools import SURE_SHOT


# Book: Encounters.
class SalunaBattleRules(BattleRules[SalunaPlaybook]):
    acts = MOVE | MAIN | FREE

    def __init__(self, playbook: SalunaPlaybook) -> None:
        super().__init__(EncounterPlaybook(playbook.rules))

    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet["speed"]

    def turn_acts(self, combatant: AnyCombatant) -> Mapping[str, int]:
        return {**self.acts, "main": 0} if self.playbook.fighter(combatant).forbidden_by("main_act") else self.acts

    def stride(self, combatant: AnyCombatant) -> Stride:
        user = self.playbook.fighter(combatant)
        held, charges = user.forbidden_by("movement"), user.held(SURE_SHOT)
        costs = {SURE_SHOT: charges} if charges else {}
        return Stride(user.sheet["speed"], costs, MOVE, f"{held}: you can't move." if held else "")

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook)

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def asks(self, action: Action) -> Sequence[Prompt]:
        return [prompt for prompt in action.asks if not prompt.target_stat and prompt.key != "on"]

    def implied(self, combatant: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        if isinstance(action, EncounterAttack):
            where = {"distance": situation.distance, "targets": situation.target_count, "place": situation.place}
            return {**where, **parry_answers(self.playbook.fighter(target))}
        return {"on": "self" if target.id == combatant.id else "other"} if isinstance(action, Cast | ApplyItem) else {}

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        return target_obstacle(combatant, action, answers, target)

    def defence(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        if isinstance(action, EncounterAttack):
            return against_attack(self.playbook.fighter(target), defended=action.style.defended)
        return (
            against_spell(self.playbook.fighter(target))
            if isinstance(action, Cast) and action.can_be_countered
            else None
        )

    def odds(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        if isinstance(action, EncounterAttack | Cast | ApplyItem | Breathe):
            return action.odds(answers, self.playbook.fighter(target))
        return action.odds(answers)

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return strikes_of(self, combatant, target)

    def follow_up(self, combatant: AnyCombatant, target: AnyCombatant) -> Intent | None:
        casting = combatant.character.play.casting
        cast = casting and DamagingSpells(self.playbook.fighter(combatant), self.playbook.fighter(target)).best(
            casting.total, casting.highest
        )
        return Intent(action=cast.key) if cast else None

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return spoils_of(self.playbook.fighter(combatant), (foe.sheet["level"] for foe in beaten))
