"""Shaking off a status, and tiring oneself out."""

from collections.abc import Iterator

from rules.dice_pools import DicePool
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.actions.movement import StandUp
from rules.soluna.actions.turns import AnyCombatant, TurnAction
from rules.soluna.catalog.types import Status
from rules.soluna.combat.checks import CheckRoll, Contest
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, inflict, status_of
from rules.soluna.sheet.statuses import FATIGUED, PRONE, TREATED


# Book: Treat Physical/Mental Statuses.
# Ruling: shaking-off.
class ShakeOff(ContestAction):
    group, takes, gets_free, while_grappling = "Statuses", "main", True, True

    def __init__(self, combatant: AnyCombatant, fighter: Fighter, status: Status, perimeter: str) -> None:
        super().__init__(fighter.sheet, fighter.rules)
        treated, (base, bonus) = status_of(combatant, TREATED), fighter.roll(perimeter)
        self.status, self.roll = status, DicePool(base, bonus + (treated.levels if treated else 0))
        self.key, self.name = f"shake-off.{status.key}", f"Shake off {status.name}"
        self.description = f"A main action: {perimeter.title()}, and 1 more for each level of Treated."
        self.figures = roll_figures(fighter.sheet, perimeter)

    def contest(self, answers: Answers) -> Contest:
        return Contest(self.roll, self.rules.house.shake_off_challenge, self.ties_succeed)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        end_status(scene, scene.actor, self.rules, TREATED, self.status.key if rolled.success else None)


# Book: Stamina.
class Exert(TurnAction):
    key, name, group, verb, rolls, takes = "exert", "Run or swim for a while", "Statuses", "Go", False, None
    description = "Going on past your stamina leaves you Fatigued."
    asks = (Prompt("minutes", "Minutes", 10, least=0),)

    def __init__(self, fighter: Fighter) -> None:
        self.rules, self.stamina, self.figures = (
            fighter.rules,
            fighter.sheet["stamina"],
            [fighter.sheet.stats["stamina"]],
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        tires = answers["minutes"] > self.stamina
        scene.conclude("Worn out" if tires else "Still fresh", not tires)
        if tires:
            inflict(scene, scene.actor, FATIGUED, self.rules)


def status_actions(combatant: AnyCombatant, fighter: Fighter) -> Iterator[Action]:
    if PRONE in fighter.statuses:
        yield StandUp(fighter)
    for key, status in fighter.rules.catalog.statuses.items():
        if key in fighter.statuses and status.shaken_off_with:
            yield ShakeOff(combatant, fighter, status, status.shaken_off_with)
    yield Exert(fighter)
