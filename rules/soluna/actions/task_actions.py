"""Rolling one of the book's tasks, in the circumstances that the Checks tab offers."""

from collections.abc import Sequence
from functools import cached_property

from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import AnyPlaybook, NotNow
from rules.sheet import Sheet
from rules.soluna.actions.checks import odds_of, roll_figures, settle
from rules.soluna.actions.prompts import reader_of
from rules.soluna.actions.tasks import CheckHelper
from rules.soluna.catalog.types import Row, Task


class TryTask(Action):
    """Only the combat maneuvers are listed on the Play tab. The Checks tab rolls them all."""

    def __init__(self, playbook: AnyPlaybook, sheet: Sheet, task: Task) -> None:
        self.playbook, self.sheet, self.task = playbook, sheet, task
        self.key, self.name, self.description = f"task.{task.key}", task.name, task.description
        self.group = "Maneuvers" if task.skill == "combat" else ""
        self.figures = roll_figures(sheet, task.rolls)

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        return self._helper({}).asks

    def obstacle(self, answers: Answers) -> str:
        helper = self._helper(answers)
        return helper.obstacle or " ".join(helper.controls.errors.values())

    def odds(self, answers: Answers) -> Odds | None:
        attempt = self._helper(answers).attempt
        return odds_of(attempt.contest) if attempt else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        helper, task = self._helper(answers), self.task
        if helper.attempt is None:
            raise NotNow(helper.obstacle)
        rows = helper.attempt.rows
        if chosen := [row.name for row in rows if row.value or row.each or row.effect == "sets"]:
            scene.say(f"{' · '.join(chosen)}.")
        verdict = settle(scene, helper.attempt.contest)
        failure = (task.extreme_failure if verdict.extreme_failure else "") or task.failure
        # An item's own actions move its hardness. This only knows a size.
        if (outcome := task.success if verdict.success else failure) and not task.by_size:
            scene.say(outcome)
        if verdict.success:
            for row in rows:
                self._take_effect(scene, row)
        elif task.failure_inflicts:
            scene.actor.add_status(task.failure_inflicts, None)

    def _take_effect(self, scene: Scene, row: Row) -> None:
        if row.effect == "sets" and row.note and not self.task.by_size:
            scene.say(row.note)
        ended = scene.actor.end_statuses(lambda active: active.status == row.escapes)
        if scene.target:
            ended += scene.target.end_statuses(lambda active: active.status == row.cures)
            if row.inflicts:
                scene.target.add_status(row.inflicts, None)
        self.playbook.announce_ended(scene, ended)

    def _helper(self, answers: Answers) -> CheckHelper:
        return CheckHelper(reader_of({**answers, "task": self.task.key}), self.sheet, self.playbook.rules)
