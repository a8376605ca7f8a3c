"""Saluna's encounters: Speed sets the order, and a turn has a move, a main and a free act."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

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
from rules.saluna.actions.abilities import Song
from rules.saluna.actions.attacks import Breathe
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.prompts import WEAKNESS
from rules.saluna.actions.spells import Cast
from rules.saluna.combat.defence import COVER
from rules.saluna.encounter.abilities import JUDGEMENTS, AstralFlow
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.encounter.collisions import COLLISION_EFFECT, collide
from rules.saluna.encounter.compulsions import compelled_targets, confused
from rules.saluna.encounter.defences import (
    COVER_BONUS,
    against_attack,
    against_effect,
    against_spell,
    average,
    defence_rolls,
    with_cover,
)
from rules.saluna.encounter.gear import pay_for_gear
from rules.saluna.encounter.hazards import set_off
from rules.saluna.encounter.reach import FREE, MAIN, MOVE, aim_of
from rules.saluna.encounter.spoils import spoils_of
from rules.saluna.encounter.tactics import Tactics, tactic_state
from rules.saluna.encounter.targets import implied_by, questions_about, target_obstacle
from rules.saluna.encounter.turns import EncounterPlaybook, begin_turn
from rules.saluna.sheet.pools import HEALTH, SURE_SHOT
from rules.saluna.sheet.stats import SPACES

# Each target's own element and statuses count without being asked about.
FURTHER_WEAKNESS = replace(WEAKNESS, label="First target has a weakness that its sheet lacks")


# Book: Encounters.
class SalunaBattleRules(BattleRules[SalunaPlaybook]):
    acts = MOVE | MAIN | FREE
    cover_effect = f"By default, cover adds {COVER_BONUS} to a defence roll. It lets Eagle Eye Shot be used."
    collision_effect = COLLISION_EFFECT

    def __init__(self, playbook: SalunaPlaybook) -> None:
        super().__init__(EncounterPlaybook(playbook.rules))
        self.fighter = self.playbook.fighter
        self._felling = {key for key, status in self.playbook.statuses.items() if status.fells}

    def initiative(self, combatant: AnyCombatant, dice: Dice) -> int:
        return combatant.sheet["speed"]

    def turn_acts(self, combatant: AnyCombatant) -> Mapping[str, int]:
        return {**self.acts, "main": 0} if self.fighter(combatant).forbidden_by("main_act") else self.acts

    def stride(self, combatant: AnyCombatant) -> Stride:
        user = self.fighter(combatant)
        charges = user.held(SURE_SHOT)
        costs = {SURE_SHOT: charges} if charges else {}
        flies = any(status.flies for status in user.statuses)
        # Ruling: one-step.
        return Stride(user.sheet[SPACES], costs, MOVE, user.movement_obstacle, always_steps=True, flies=flies)

    def moved(self, scene: Scene, start: int) -> None:
        # Book: Sure Shot.
        if scene.actor.pools.get(SURE_SHOT):
            scene.actor.set(SURE_SHOT, 0)
            scene.say("Sure Shot's charges are lost.")
        set_off(scene, start, self.playbook.rules)

    def collided(self, scene: Scene, collision: Collision) -> None:
        collide(scene, collision, self.playbook.rules)

    # Ruling: astral-pact.
    def fell(self, scene: Scene) -> None:
        field = scene.battlefield
        for avatar in field.summons_of(scene.actor.id) if field else ():
            assert field
            scene.say(f"{field.unit(avatar).name} leaves.")
            field.dismiss(avatar)

    def equipped(self, scene: Scene, gear_ids: Sequence[str]) -> None:
        pay_for_gear(scene, gear_ids, self.playbook.rules)

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook)

    def aim(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def area(
        self,
        combatant: AnyCombatant,
        action: Action,
        answers: Answers,
        targets: Sequence[str],
        battlefield: Battlefield,
    ) -> Area | None:
        if not isinstance(action, EncounterAttack | Cast | ApplyItem | Breathe | Song | AstralFlow):
            return None
        spread = action.spread(battlefield, targets, answers)
        if spread is None:
            return None
        # With nobody chosen yet, a spell for a whole side doesn't know which.
        is_open = isinstance(action, Cast) and not targets and action.effect.targets != "self"
        caught = [] if is_open else [*targets, *spread.caught]
        return Area(list(dict.fromkeys(spread.squares())), list(dict.fromkeys(caught)))

    def asks(self, action: Action) -> Sequence[Prompt]:
        own = (prompt for prompt in action.asks if not prompt.target_stat and prompt.key != "on")
        return [FURTHER_WEAKNESS if prompt is WEAKNESS else prompt for prompt in own]

    def implied(self, combatant: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        return implied_by(self.fighter(combatant), action, target.id, situation)

    def obstacle(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        return target_obstacle(self.fighter(combatant), action, answers, self.fighter(target))

    def questions(self, combatant: AnyCombatant, action: Action, answers: Answers) -> Sequence[Prompt]:
        return questions_about(action, answers)

    def judged(self, scene: Scene, judgement: Judgement, choice: str) -> None:
        JUDGEMENTS[judgement.key](scene, judgement, choice, self.playbook.rules)

    def redirection(
        self, combatant: AnyCombatant, action: Action, targets: Sequence[str], battlefield: Battlefield, dice: Dice
    ) -> Redirection | None:
        return confused(self.fighter(combatant), targets, battlefield, dice) if targets else None

    def defence(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        defender = self.fighter(target)
        match action:
            case EncounterAttack():
                cover, user = answers.get(COVER), action.user
                rolls = defence_rolls(defender, cover, pierced=action.pierces) if action.style.defended else {}
                rolls = {key: with_cover(pool, answers) for key, pool in rolls.items()}
                totals = [average(user.pool(each, "attack_bonus")) for each in action.perimeters_at(answers)]
                return against_attack(defender, rolls, cover, totals)
            case Cast() if action.can_be_countered:
                return against_spell(defender, action.effect)
            case Breathe() | ApplyItem(harmful=True):
                return against_effect(defender, action.effect)
        return None

    def odds(self, combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        if isinstance(action, EncounterAttack | Cast | ApplyItem | Breathe | AstralFlow):
            return action.odds(answers, self.fighter(target))
        return action.odds(answers)

    def strikes(self, combatant: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        return Tactics(self, combatant, target).strikes()

    def aids(self, combatant: AnyCombatant, ally: AnyCombatant) -> Iterator[Aid]:
        return Tactics(self, combatant, ally).aids()

    def compulsion(self, combatant: AnyCombatant, battlefield: Battlefield, dice: Dice) -> Compulsion | None:
        user = self.fighter(combatant)
        targets = compelled_targets(user, battlefield) if user.can_act else []
        return None if targets is None else Compulsion(targets)

    def turn_budget(self, combatant: AnyCombatant) -> Mapping[str, int]:
        return self.acts

    def sheet_state(self, play: Document) -> Document:
        statuses = untimed(play) if play["statuses"] else {}
        state = {"statuses": statuses, "projects": play["projects"], "borrowed": play.get("borrowed")}
        if statuses and any(each["status"] in self._felling for each in statuses.values()):
            # Death overrules the stored Health, so the evaluation must see it.
            state[HEALTH] = play.get(HEALTH)
        return state

    def tactic_state(self, play: Document) -> Document:
        return tactic_state(play)

    def spoils(self, combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return spoils_of(self.fighter(combatant), (foe.sheet["level"] for foe in beaten))
