"""Using an attack: its prompts, its costs and its aim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.battle.battle_rules import Aim
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.sheet import Stat
from rules.systopia.actions.base import AT_NOBODY, CROWD, SystopiaAction
from rules.systopia.actions.prompts import DEFENSE, DESTINATION, EVASION, RECIPIENT, SAVE, aiming_prompts
from rules.systopia.catalog.modifiers import resistance_key
from rules.systopia.combat.attacking import Attacking, is_friendly, make_random_move, odds_of, outcomes
from rules.systopia.combat.charging import (
    PAUSE,
    UNCHARGED,
    charge_on,
    lose_charge,
    only_charges,
    put_into_charge,
    tp_due,
)
from rules.systopia.combat.costs import MULTI_HITTER_USES, costs_of, drain_gauge, lock_on
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.movement import can_leap, require_a_way
from rules.systopia.combat.moves import Move
from rules.systopia.combat.targets import (
    is_ever_declared,
    multi_hitter_reaches,
    openers_missing,
    possible_moves,
    reach_of,
)
from rules.wording import listed

CHARGE = Prompt(
    "charge",
    "Charge",
    UNCHARGED,
    [Choice(UNCHARGED, "None"), Choice("2", "×2 damage"), Choice("3", "×4 damage"), Choice(PAUSE, "Pause at ×2")],
)
MULTI_HITTER = Prompt("multi", "Multi-Hitter", "one", [Choice("one", "Save it"), Choice("all", "Every foe")])
SPIKES = Prompt("spikes", "Their spikes", "leave", [Choice("leave", "Leave them"), Choice("break", "Break them off")])
LEAP = replace(DESTINATION, label="Then leap towards space (0 stays put)")
FIGURES = {"damage": "Damage", "accuracy": "Accuracy", "dc": "DC"}


class UseAttack(SystopiaAction):
    group = "Attacks"

    def __init__(self, user: Fighter, move: Move) -> None:
        self.user, self.move = user, move
        self.key, self.name, self.description = f"attack.{move.id}", move.title, move.attack.design.description
        self.is_friendly = is_friendly(user, move)
        self.doings = ("aiding",) if self.is_friendly else ("attacking",)
        if (key := ("offer", move.id)) not in user.traits.memo:
            user.traits.memo[key] = self._figures(), self._prompts()
        self.figures, self.asks = user.traits.memo[key]
        if charge := charge_on(user, move):
            stored = replace(CHARGE, default="2" if charge.level == PAUSE else charge.level)
            self.asks = [stored if prompt is CHARGE else prompt for prompt in self.asks]
        if self.is_friendly:
            self.verb = "Use"
            self.rolls = bool(move.attack.is_random or move.bad or move.has("pain-split") or move.has("random-damage"))

    def costs(self, answers: Answers) -> Mapping[str, int]:
        if self._only_charges(answers):
            due = tp_due(self.user, self.move, answers["charge"])
            return {"tp": min(due, max(self.user.pool("tp"), 1))}
        return costs_of(self.user, self.move, answers)

    def obstacle(self, answers: Answers) -> str:
        charge = charge_on(self.user, self.move) if answers.get("charge") == PAUSE else None
        if charge and charge.level != "2" and not tp_due(self.user, self.move, PAUSE):
            return "It is already charged that far."
        if answers.get("to") and (reason := self.user.refusal("moving")):
            return reason
        return lock_on(self.user, self.move)

    # Ruling: range.
    def aim(self, answers: Answers) -> Aim | None:
        user, move = self.user, self.move
        if not is_ever_declared(user, move):
            return None
        if self._only_charges(answers) or (move.is_for_its_user and not move.attack.is_random):
            return AT_NOBODY
        if answers.get("multi") == "all":
            return Aim("foe", None, CROWD)
        return Aim("ally" if self.is_friendly else "foe", reach_of(user, move), CROWD if move.is_area else 1)

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        return [face for face in outcomes(self.user, self.move) if face]

    # Ruling: grabs.
    def target_obstacle(self, answers: Answers, target: Fighter) -> str:
        if self.move.has("throw-attack") and self.user.notes.holding != target.id:
            return "Grab them first."
        if answers.get("multi") == "all" and not multi_hitter_reaches(self.user, target):
            return "They are too high up for your Multi-Hitter."
        return self._wants_an_opener()

    def odds(self, answers: Answers) -> Odds | None:
        return None if self.is_friendly or self._only_charges(answers) else odds_of(self.user, [self.move], answers)

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, move, costs = Fighter(scene.actor, self.user.rules), self.move, self.costs(answers)
        if scene.battlefield and (reason := self._wants_an_opener()):
            raise NotNow(reason)
        if self._only_charges(answers):
            if not charge_on(user, move):
                lose_charge(scene, scene.actor)
            scene.conclude(put_into_charge(scene, user, move, answers["charge"], costs["tp"]))
            return
        if to := answers.get("to"):
            require_a_way(scene, user, to)
        drain_gauge(scene.actor, move, costs)
        Attacking(scene, user, move, costs).make(answers)

    def _only_charges(self, answers: Answers) -> bool:
        return "charge" in answers and only_charges(self.user, self.move, answers["charge"])

    def _wants_an_opener(self) -> str:
        titles = openers_missing(self.user, self.move)
        return f"This only follows a hit with {listed(titles, 'or')}." if titles else ""

    def _figures(self) -> list[Stat]:
        move = self.move
        if on_sheet := self.user.sheet.attacks.get(move.id):
            return [on_sheet.stats[key] for key in FIGURES if key in on_sheet.stats]
        shown = [(label, key) for key, label in FIGURES.items() if key in move.numbers]
        return [Stat(label, signed=key == "accuracy").add("Mimic", move.numbers[key]) for label, key in shown]

    def _prompts(self) -> list[Prompt]:
        user, move, attack = self.user, self.move, self.move.attack
        if self.is_friendly:
            prompts = [] if move.is_for_its_user and not attack.is_random else [RECIPIENT]
        else:
            against = SAVE if attack.type.spell else EVASION
            prompts = [EVASION, SAVE, DEFENSE] if attack.is_random else [against, DEFENSE]
            if element := attack.design.element:
                prompts.append(Prompt("resistance", "Their resistance (%)", 0, target_stat=resistance_key(element)))
            prompts += aiming_prompts(user, rolls_to_hit=EVASION in prompts and not attack.always_lands)
            if MULTI_HITTER_USES in user.sheet.pools:
                prompts.append(MULTI_HITTER)
            if user.value("breaks_spikes") > 0:
                prompts.append(SPIKES)
        if move.has("charge"):
            prompts.append(CHARGE)
        if "strikes" in move.numbers:
            prompts.append(Prompt("strikes", "Strikes", 1, least=1, most=move.numbers["strikes"]))
        return [*prompts, LEAP] if can_leap(move) else prompts


# Book: Effects.
# Ruling: confusion.
class ConfusedAttack(UseAttack):
    """Whichever attack is chosen, a die picks the one that is made, and that one is paid for."""

    def __init__(self, user: Fighter, move: Move) -> None:
        super().__init__(user, move)
        self.is_friendly, self.doings, self.verb, self.rolls = False, ("attacking",), "Roll", True
        self.asks = [*self.asks, *(prompt for prompt in (EVASION, SAVE, DEFENSE) if prompt not in self.asks)]

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {}

    def obstacle(self, answers: Answers) -> str:
        is_affordable = self.user.can_pay(costs_of(self.user, self.move, {}))
        return lock_on(self.user, self.move) if is_affordable else "You can't pay for that attack."

    def aim(self, answers: Answers) -> Aim | None:
        return Aim("foe", reach_of(self.user, self.move)) if is_ever_declared(self.user, self.move) else None

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        return [face for move in self._possible(answers) for face in outcomes(self.user, move) if face]

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.user, self._possible(answers), left_to_chance(answers))

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.aimed = [(actor, left_to_chance(own)) for actor, own in scene.aimed]
        make_random_move(scene, Fighter(scene.actor, self.user.rules), self._possible(answers), left_to_chance(answers))

    def _possible(self, answers: Answers) -> Sequence[Move]:
        return moves_at(self.user, answers) or [self.move]


def moves_at(user: Fighter, answers: Answers) -> list[Move]:
    """List the attacks that could be made at the target that the answers describe."""
    target = answers.get("target")
    return possible_moves(user, target.id if target else None, answers.get("distance", 0))


def left_to_chance(answers: Answers) -> Answers:
    """Drop the answers that only suit the attack that was asked for."""
    return {key: each for key, each in answers.items() if key not in ("charge", "strikes", "multi", "resistance", "to")}
