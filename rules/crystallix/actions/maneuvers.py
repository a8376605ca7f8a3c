"""The smaller things that a turn can do: throwing, breaking free, fetching, fleeing and the like."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules.crystallix.actions.turns import Utility
from rules.crystallix.combat.attack import D100, SIDES, miss_line, raised
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hits import hit_without_a_roll
from rules.crystallix.combat.judgements import ask
from rules.crystallix.combat.movement import CLOSE, knock_back, leave
from rules.crystallix.combat.statuses import RADIANCE, give_status, inflict
from rules.crystallix.sheet.skills import skill_key
from rules.crystallix.sheet.statuses import DISARM, Statuses
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.wording import number

GRAB, OUTMANEUVERED = "grab", "outmaneuvered"
THROW_AGI = 1


class Maneuver(Utility):
    """Unless it says otherwise, it costs what any utility action does."""

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def chance(self, skill: int, against: int) -> Fraction:
        line, bonus = miss_line(max(skill, 0), max(against, 0)), self.user.modifiers.value("roll")
        return Fraction(sum(raised(roll, bonus) > line for roll in D100), SIDES)

    def wins(self, scene: Scene, skill: int, against: int) -> bool:
        roll = raised(scene.dice.total(1, SIDES, self.name), self.user.modifiers.value("roll"))
        return roll > miss_line(max(skill, 0), max(against, 0))


# Book: Normal Modules.
# Ruling: grab.
class Throw(Maneuver):
    key, name, group, verb = "throw", "Throw", "Attacks", "Throw"
    description = "Hurl someone whom you have grabbed out to long range, for half of the grabbing attack's damage."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"agi": THROW_AGI}

    def perform(self, scene: Scene, answers: Answers) -> None:
        victim = scene.target
        if victim is None:
            scene.conclude("Thrown")
            return
        damage = max(Statuses.of(victim.statuses, self.user.catalog).number(GRAB, "throw_damage"), 0)
        victim.end_statuses(lambda active: active.status == GRAB)
        hit_without_a_roll(scene, self.user, victim, damage)
        knock_back(scene, victim, "is thrown to")
        scene.conclude(f"Thrown for {number(damage)}", True, damage)


# Ruling: grab.
class BreakFree(Maneuver):
    key, name, verb, rolls = "break-free", "Break free", "Roll", True
    description = "Roll Acrobatics against the grip that holds you."

    @property
    def contest(self) -> tuple[int, int]:
        return self.user.sheet[skill_key("acrobatics")], self.user.statuses.number(GRAB, "grip")

    def obstacle(self, answers: Answers) -> str:
        return _stuck(self.user, GRAB)

    def odds(self, answers: Answers) -> Odds:
        return Odds(self.chance(*self.contest))

    def perform(self, scene: Scene, answers: Answers) -> None:
        if is_free := self.wins(scene, *self.contest):
            scene.actor.end_statuses(lambda active: active.status == GRAB)
        scene.conclude("Free" if is_free else "Still held", is_free)


# Book: Stage 3b: The Utility action.
class PickUp(Maneuver):
    key, name = "pick-up", "Pick it up"
    description = "Fetch what Disarm knocked away."

    def obstacle(self, answers: Answers) -> str:
        return _stuck(self.user, DISARM)

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.end_statuses(lambda active: active.status == DISARM)
        scene.conclude("Back in hand")


# Book: Stage 5: The End Phase.
# Ruling: fleeing.
class Flee(Maneuver):
    key, name, verb, rolls = "flee", "Flee", "Flee", True
    description = "Leave the battle. With an enemy in close range, roll Sneak against the quickest one's Agility."

    def obstacle(self, answers: Answers) -> str:
        return held_still(self.user)

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, field = self.user, scene.battlefield
        near = [Fighter(field.combatant(foe), user.rules) for foe in field.foes(user.id, CLOSE)] if field else []
        chasers = [foe.sheet["initiative"] for foe in near if foe.can_act]
        if chasers and not self.wins(scene, user.sheet[skill_key("sneak")], max(chasers)):
            scene.conclude("Cut off", False)
            return
        leave(scene, scene.actor, "gets away")
        scene.conclude("Fled", True)


# Book: Vehicles.
# Ruling: dogfights.
class Dogfight(Maneuver):
    key, name, group, verb, rolls = "dogfight", "Dogfight", "Attacks", "Roll", True
    description = "Roll Will against another vehicle's. The loser can't evade for a round."

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, target, status = self.user, scene.target, self.user.catalog.statuses[OUTMANEUVERED]
        if target is None:
            scene.conclude("Done")
        elif self.wins(scene, user.sheet["initiative"], target.sheet["initiative"]):
            inflict(scene, user.other(target), target, status)
            scene.conclude(f"{target.character.name} is outmaneuvered", True)
        else:
            give_status(scene.actor, status, until=scene.until(target, "end"))
            scene.conclude("Outmaneuvered", False)


# Ruling: flux.
class SpendFlux(Action):
    key, name, group, verb, rolls = "flux", "Spend Flux", "Other", "Spend", False
    description = "Bend fate. The GM says what the points are worth."
    asks = (Prompt("points", "Points", 1, least=1),)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"flux": answers["points"]}

    def perform(self, scene: Scene, answers: Answers) -> None:
        ask(scene, "flux", self.name, points=answers["points"])
        scene.conclude(f"{number(answers['points'])} Flux")


# Book: Solarian Magic.
class EndRadiance(Action):
    key, name, group, verb, rolls = "end-radiance", "End Radiance of the Soul", "Spells", "End", False

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.end_statuses(lambda active: active.status == RADIANCE)
        scene.conclude("Ended")


def held_still(user: Fighter) -> str:
    cause = user.modifiers.forbidden_by("moving")
    return f"{cause}: you can't move." if cause else ""


def maneuvers(user: Fighter) -> Iterator[Action]:
    if (
        any(module.inflicts == GRAB for attack in user.attacks for module, _ in attack.modules)
        or user.notes.has_grabbed
    ):
        yield Throw(user)
    if user.statuses.get(GRAB):
        yield BreakFree(user)
    if user.statuses.get(DISARM):
        yield PickUp(user)
    if user.statuses.get(RADIANCE):
        yield EndRadiance()
    if user.vehicle:
        yield Dogfight(user)
    if user.sheet["flux"]:
        yield SpendFlux()
    yield Flee(user)


def _stuck(user: Fighter, key: str) -> str:
    found = user.statuses.get(key)
    return f"{found.status.name} is unremovable." if found and not found.is_curable else ""
