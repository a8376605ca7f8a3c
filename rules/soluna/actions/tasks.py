"""Trying one of the book's tasks, in the circumstances that the Checks tab offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.dice import MAX_POOL
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import AnyPlaybook, NotNow
from rules.sheet import Sheet
from rules.soluna.actions.checks import roll_figures
from rules.soluna.actions.prompts import (
    USUAL_OPPOSING_BASE,
    Controls,
    Reader,
    choice_prompt,
    count_control,
    count_prompt,
    opposing_prompts,
    reader_of,
    roll_from,
)
from rules.soluna.catalog.types import Row, Task
from rules.soluna.combat.checks import odds_of, roll_contest
from rules.soluna.combat.counts import write_counts
from rules.soluna.combat.tasks import SETS_THE_CHALLENGE, Attempt, TaskQuestion, attempt, groups_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import dice_key
from rules.validation import Malformed, parse


@dataclass(frozen=True)
class Selector:
    """A choice between rows that exclude each other."""

    name: str
    label: str
    rows: list[Row]
    usual: str
    chosen: Row | None

    @property
    def optional(self) -> bool:
        return not self.usual

    @property
    def choices(self) -> list[Choice]:
        return [Choice(row.key, f"{row.name}: {row.worth}") for row in self.rows]


class TaskForm:
    """The controls that a task needs, and this character's attempt at it."""

    def __init__(self, read: Reader, sheet: Sheet, rules: SolunaRules) -> None:
        tasks = rules.catalog.tasks
        self.controls = Controls(read)
        self.task = tasks[self.controls.choice("view.task", list(tasks), next(iter(tasks)))]
        self.related = [task for task in tasks.values() if task.skill == self.task.skill]

        rows = rules.catalog.rows_of(self.task)
        self.selectors = [self._selector(group, members) for group, members in groups_of(rows).items()]
        self.extras = [row for row in rows.values() if row.effect != "sets" and not row.group and not row.always]
        self.attempt: Attempt | None = None
        self.obstacle = ""
        asked = self._asked(sheet)
        try:
            self.attempt = attempt(parse(TaskQuestion, asked | roll_from(sheet, self.task.rolls)), rules)
        except Malformed as malformed:
            self.obstacle = str(malformed)

    @staticmethod
    def name_of(row: Row) -> str:
        return count_control(row.key)

    @property
    def asks(self) -> list[Prompt]:
        """List every control that the task can show, for the action that rolls it."""
        asks = []
        for selector in self.selectors:
            if len(selector.rows) > 1:
                asks.append(choice_prompt(selector.name, selector.label, selector.usual, selector.choices))
            asks += [self._row_prompt(row, row.least, row.usual or row.least) for row in selector.rows if row.each]
        asks += [self._row_prompt(row, 0, 0) for row in self.extras]
        if skill := self.task.opposing_skill:
            asks += opposing_prompts(skill, self._usual_opposing_base)
        return [*asks, Prompt("adjustment", "The GM's adjustment", 0)]

    @property
    def _usual_opposing_base(self) -> int:
        return USUAL_OPPOSING_BASE if self.task.opposed_by else 0

    @staticmethod
    def _row_prompt(row: Row, least: int, usual: int) -> Prompt:
        return count_prompt(row.key, f"{row.name}: {row.worth}", counted=bool(row.each), least=least, usual=usual)

    def _selector(self, group: str, rows: list[Row]) -> Selector:
        required = group == SETS_THE_CHALLENGE
        usual = next((row.key for row in rows if required or not (row.value or row.each)), "")
        name = "view.aim" if required else f"view.or-{rows[0].key}"
        key = self.controls.choice(name, [row.key for row in rows], usual)
        chosen = next((row for row in rows if row.key == key), None)
        return Selector(name, group or self.task.asks, rows, usual, chosen)

    def _asked(self, sheet: Sheet) -> dict[str, object]:
        controls, counts = self.controls, {}
        for row in (selector.chosen for selector in self.selectors if selector.chosen):
            counts[row.key] = controls.count(self.name_of(row), row.usual or row.least, row.least) if row.each else 1
        for row in self.extras:
            name = self.name_of(row)
            counts[row.key] = controls.count(name) if row.each else int(controls.read(name, False))
        asked: dict[str, object] = {
            "task": self.task.key,
            "circumstances": write_counts(counts),
            "adjustment": controls.read("view.adjustment", 0),
            "deft": min(sheet[dice_key("deft")], MAX_NUMBER),
            "dexterity": min(sheet[dice_key("dexterity")], MAX_NUMBER),
        }
        if self.task.opposing_skill:
            asked["opposing_base"] = controls.count("view.opposing_base", self._usual_opposing_base, most=MAX_POOL)
            asked["opposing_bonus"] = controls.read("view.opposing_bonus", 0)
        return asked


class TryTask(Action):
    """Only the combat maneuvers are listed on the Play tab. The Checks tab rolls them all."""

    def __init__(self, playbook: AnyPlaybook, sheet: Sheet, task: Task) -> None:
        self.playbook, self.sheet, self.task = playbook, sheet, task
        self.key, self.name, self.description = f"task.{task.key}", task.name, task.description
        self.group = "Maneuvers" if task.skill == "combat" else ""
        self.figures = roll_figures(sheet, task.rolls)

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        return self._form({}).asks

    def obstacle(self, answers: Answers) -> str:
        form = self._form(answers)
        return form.obstacle or " ".join(form.controls.errors.values())

    def odds(self, answers: Answers) -> Odds | None:
        attempt = self._form(answers).attempt
        return odds_of(attempt.contest) if attempt else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        form, task = self._form(answers), self.task
        if form.attempt is None:
            raise NotNow(form.obstacle)
        rows = form.attempt.rows
        if chosen := [row.name for row in rows if row.value or row.each or row.effect == "sets"]:
            scene.say(f"{' · '.join(chosen)}.")
        rolled = roll_contest(scene, form.attempt.contest)
        failure = (task.extreme_failure if rolled.extreme_failure else "") or task.failure
        # An item's own actions move its hardness. This only knows a size.
        if (outcome := task.success if rolled.success else failure) and not task.by_size:
            scene.say(outcome)
        if rolled.success:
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

    def _form(self, answers: Answers) -> TaskForm:
        return TaskForm(reader_of({**answers, "task": self.task.key}), self.sheet, self.playbook.rules)
