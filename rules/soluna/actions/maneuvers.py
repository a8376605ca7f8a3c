"""Tripping, disarming and tackling."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
from rules.soluna.actions.movement import why_blocked
from rules.soluna.actions.stealth import give_yourself_away
from rules.soluna.actions.tasks import TryTask
from rules.soluna.actions.turns import AnyCombatant
from rules.soluna.actions.weapons import drop
from rules.soluna.combat.checks import CheckRoll, Contest, roll_contest
from rules.soluna.combat.falls import keep_footing
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import inflict
from rules.soluna.combat.tasks import Attempt
from rules.soluna.sheet.statuses import PRONE
from rules.space.shoves import shove
from rules.wording import counted

WHICH = Prompt("which", "Which weapon", "first", [Choice("first", "Their first"), Choice("last", "Their last")])
INTO_ANOTHER = "into-another"


class Maneuver(TryTask):
    at = "foe"

    def reach(self, answers: Answers) -> int:
        return self.fighter.grappling_reach

    def finish(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        super().finish(scene, answers, attempt, rolled)
        if scene.target:
            keep_footing(scene, scene.target, "attack", self.rules)
            give_yourself_away(scene, self.fighter)

    def sizes_above(self, target: AnyCombatant) -> int:
        return self.fighter.sizes_below(Fighter.of(target, self.rules).size)


# Book: Tripping.
class Trip(Maneuver):
    def known(self, target: AnyCombatant, battlefield: Battlefield | None) -> Mapping[str, int]:
        legs = Fighter.of(target, self.rules).legs
        return {"more-legs": legs - 1} if legs > 1 else {}

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        foe = Fighter.of(target, self.rules)
        if foe.build.flies or not foe.legs:
            return "Only something that stands on legs can be tripped."
        return "They are more than one size larger than you." if self.sizes_above(target) > 1 else ""


# Book: Disarming.
class Disarm(Maneuver):
    own_prompts: Sequence[Prompt] = (WHICH,)

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        foe = Fighter.of(target, self.rules)
        if not foe.held_weapons:
            return "They hold no weapon."
        return "Their gear keeps them from being disarmed." if foe.forbidden("being_disarmed") else ""

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        target = scene.target
        if target and not self.obstacle_at(answers, target.combatant):
            held = Fighter.of(target, self.rules).held_weapons
            for piece in (held if answers[WHICH.key] == "first" else held[::-1])[: attempt.aim.weapons]:
                drop(scene, target, piece, target)


# Book: Tackle.
class Tackle(Maneuver):
    moves = True

    # Ruling: tackles.
    def reach(self, answers: Answers) -> int:
        return self.fighter.sheet["move"] + 1

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return "They are larger than you." if self.sizes_above(target) > 0 else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        battlefield, actor, target = scene.battlefield, scene.actor, scene.target
        if battlefield and target:
            self._run_up(battlefield, actor.id, target.id)
        super().perform(scene, answers)

    def _run_up(self, battlefield: Battlefield, runner: str, target: str) -> None:
        grid, there, move = battlefield.grid, battlefield.position(target), self.fighter.sheet["move"]
        if grid.is_line:
            if reason := why_blocked(battlefield, runner, there + battlefield.away(runner, target), self.rules):
                raise NotNow(reason)
            battlefield.pull(runner, target, battlefield.length, gap=1)
            return
        # Only a GM can have aimed it from beyond its reach.
        is_limited = self.rules.house.enforces_turns and battlefield.distance(runner, target) <= move + 1
        battlefield.walk(runner, there, move if is_limited else MAX_NUMBER, gap=1)
        if battlefield.distance(runner, target) > 1 or not battlefield.sees(runner, target):
            raise NotNow(f"There is no way to run up to them{' in one move' if is_limited else ''}.")

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        battlefield, target = scene.battlefield, scene.target
        if battlefield is None or target is None or not attempt.spaces:
            super().succeed(scene, answers, attempt, rolled)
            return
        start = battlefield.position(target.id)
        other = self._drive_back(battlefield, target.id, attempt.spaces)
        if other and (attempt.aim.key == INTO_ANOTHER or self._drives_through(scene)):
            self._collide(scene, target, battlefield.actor(other))
        driven = battlefield.grid.distance(start, battlefield.position(target.id))
        scene.say(f"They are driven back {counted(driven, 'space')}.")

    def _drive_back(self, battlefield: Battlefield, target: str, spaces: int) -> str | None:
        """Push the target until someone is just behind them, and say who."""
        runner, grid = self.combatant.id, battlefield.grid
        # On the line nobody is an obstacle to a push, but to a tackle they are.
        others = {battlefield.position(key): key for key in reversed(battlefield.around(target)) if key != runner}
        way = battlefield.heading(target, runner)
        squares, obstacle, at = shove(grid, battlefield.position(target), way, spaces, others)
        if obstacle == "body":
            battlefield.go_along(target, squares)
            return others[at or 0]
        battlefield.shove(target, way, spaces, runner)
        return None

    def _drives_through(self, scene: Scene) -> bool:
        again, challenge = scene.aimed_at(scene.target), self.rules.catalog.rows_of(self.task)[INTO_ANOTHER].value
        success = roll_contest(again, Contest(self.fighter.roll("combat"), challenge, self.ties_succeed)).success
        scene.retell("Into another", again)
        return success

    def _collide(self, scene: Scene, target: Actor[Any], other: Actor[Any]) -> None:
        """Only the line has room for both in one space."""
        if scene.battlefield and scene.battlefield.grid.is_line:
            scene.battlefield.place(target.id, scene.battlefield.position(other.id))
        for each in (target, other):
            inflict(scene, each, PRONE, self.rules)
