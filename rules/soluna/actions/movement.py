"""Jumping, tumbling, climbing, swimming, landing, standing up and fleeing."""

from collections.abc import Sequence

from rules.arithmetic import round_up
from rules.battle.battlefield import Battlefield
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Scene
from rules.soluna.actions.tasks import TryTask
from rules.soluna.actions.turns import TurnAction, chosen_position
from rules.soluna.combat.checks import CheckRoll, Contest, roll_contest
from rules.soluna.combat.falls import land, take_fall_damage
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, give_status
from rules.soluna.combat.tasks import Attempt
from rules.soluna.combat.travel import dash
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import PRONE
from rules.space.areas import heading
from rules.wording import counted

WAYS = [Choice("toward", "Toward the nearest foe"), Choice("away", "Away from them")]
WAY = Prompt("way", "Which way", "toward", WAYS)
TOWARD = Prompt("toward", "Or toward this space", 0, least=0, is_position=True)
ROUGH_GROUND = "rough-ground"
# Book: Swimming.
FEET_A_DIVE = 10


def first_foe_between(battlefield: Battlefield, unit_id: str, to: int) -> str | None:
    """Find the nearest foe whose space on the line lies short of a destination."""
    low, high = sorted((battlefield.position(unit_id), to))
    return next((key for key in battlefield.foes(unit_id) if low < battlefield.position(key) < high), None)


# Ruling: moving.
def why_blocked(battlefield: Battlefield, unit_id: str, to: int, rules: SolunaRules) -> str:
    """On a board, a path already goes round foes."""
    foe = (
        first_foe_between(battlefield, unit_id, to) if rules.house.enforces_turns and battlefield.grid.is_line else None
    )
    return f"{battlefield.unit(foe).name} is in the way. Tumble or jump past." if foe else ""


# Ruling: moving.
class Travel(TryTask):
    @property
    def own_prompts(self) -> Sequence[Prompt]:  # type: ignore[override]
        rows = self.rules.catalog.rows_of(self.task).values()
        return (WAY, TOWARD) if self.task.pace or any(row.spaces for row in rows) else ()

    def obstacle(self, answers: Answers) -> str:
        form, name = self.form(answers), self.fighter.forbidden("moving")
        if name and form.attempt and not form.attempt.aim.while_prone:
            return f"{name}: you can't move."
        return super().obstacle(answers)

    def perform(self, scene: Scene, answers: Answers) -> None:
        if scene.battlefield:
            # A space that isn't there is refused before the roll, which might end in a fall.
            chosen_position(scene.battlefield, answers, TOWARD)
        super().perform(scene, answers)

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        super().succeed(scene, answers, attempt, rolled)
        actor, battlefield = scene.actor, scene.battlefield
        if battlefield is None:
            return
        if self.task.leaves:
            # A crossing is over by the next turn, but a climber hangs on.
            until = scene.until(actor, "start") if self.task.pace else None
            give_status(actor, self.task.leaves, 1 if until else None, until=until, challenge=attempt.challenge.value)
        spaces = attempt.spaces or round_up(self.task.pace * self.fighter.sheet["move"])
        if spaces and not attempt.aim.escapes:
            moved = self._go(battlefield, answers, attempt, spaces)
            scene.say(f"{counted(moved, 'space')}, to {battlefield.where(actor.id)}.")

    def _go(self, battlefield: Battlefield, answers: Answers, attempt: Attempt, spaces: int) -> int:
        unit, grid, passes = self.combatant.id, battlefield.grid, attempt.aim.passes_foes
        here, foe = battlefield.position(unit), next(iter(battlefield.foes(unit)), unit)
        chosen, flees = chosen_position(battlefield, answers, TOWARD), answers[WAY.key] == "away"
        if not (grid.is_line or passes or self.task.key == ROUGH_GROUND):
            if chosen or not flees:
                return battlefield.walk(unit, chosen or battlefield.position(foe), spaces)
            return battlefield.run_from(unit, foe, spaces)
        across, down = battlefield.heading(unit, foe)
        way = heading(here, chosen) if chosen else (across, down) if flees else (-across, -down)
        spaces = min(spaces, grid.distance(here, chosen)) if chosen else spaces
        if not grid.is_line:
            is_aloft = bool(attempt.spaces or self.fighter.build.flies)
            return dash(battlefield, unit, way, spaces, past_foes=passes, over_pits=is_aloft)
        to = here + (spaces if way[0] > 0 else -spaces)
        if not passes and (blocker := first_foe_between(battlefield, unit, to)):
            to = battlefield.position(blocker)
        return battlefield.place(unit, to)


# Book: Falling.
class Land(TryTask):
    def finish(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        # In an encounter a fall rolls its own landing, so this can't be a free way to stand.
        land(scene, answers["height"], rolled.total, self.rules, was_prone=scene.battlefield is not None)


# Book: Swimming.
class Dive(TryTask):
    moves = True

    def fail(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        take_fall_damage(scene, FEET_A_DIVE * (1 + attempt.counts.get("higher-dive", 0)), self.rules)


# Book: Falling.
class StandUp(TurnAction):
    key, name, group, verb, rolls = "stand-up", "Stand up", "Statuses", "Stand", False
    description = "A main action."

    def __init__(self, fighter: Fighter) -> None:
        self.rules = fighter.rules

    def perform(self, scene: Scene, answers: Answers) -> None:
        end_status(scene, scene.actor, self.rules, PRONE)


# Ruling: fleeing.
class Flee(TurnAction):
    key, name, verb, moves = "flee", "Flee", "Flee", True
    description = "Leave the fight. With a foe beside you, your Dexterity must beat theirs."

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.rules = fighter, fighter.rules

    def perform(self, scene: Scene, answers: Answers) -> None:
        battlefield, actor = scene.battlefield, scene.actor
        if battlefield is None:
            scene.conclude("Fled", True)
            return
        near = {key: Fighter.of(battlefield.combatant(key), self.rules) for key in battlefield.foes(actor.id, 1)}
        chasers = {key: foe.roll("dexterity") for key, foe in near.items() if not foe.forbidden("actions", "moving")}
        if chasers:
            fastest = max(chasers, key=lambda key: chasers[key].mean)
            scene.target = battlefield.actor(fastest)
            contest = Contest(self.fighter.roll("dexterity"), 0, self.rules.house.ties_succeed, chasers[fastest])
            if not roll_contest(scene, contest).success:
                return
        battlefield.flee(actor.id)
        scene.conclude("Fled", True)
