"""The Checks tab: the controls that a task needs, and this character's attempt at it."""

from dataclasses import dataclass

from rules.dice import MAX_POOL
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.sheet import Sheet
from rules.soluna.catalog_types import Row, SolunaRules, Task
from rules.soluna.controls import Ask, Controls, roll_from
from rules.soluna.perimeters import dice_key
from rules.soluna.tallies import write_tallies
from rules.soluna.tasks import SETS_THE_CHALLENGE, Attempt, TaskQuestion, attempt, groups_of
from rules.validation import Malformed, parse

USUAL_OPPOSING_BASE = 2


@dataclass(frozen=True)
class Selector:
    """A choice between rows that exclude each other."""

    name: str
    label: str
    rows: list[Row]
    optional: bool
    chosen: Row | None

    @property
    def choices(self) -> list[Choice]:
        return [Choice(row.key, f"{row.name}: {row.worth}") for row in self.rows]


class CheckHelper:
    def __init__(self, ask: Ask, sheet: Sheet, rules: SolunaRules) -> None:
        tasks = rules.catalog.tasks
        self.controls = Controls(ask)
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
        """Of the control that ticks or counts it."""
        return f"view.with-{row.key}"

    def _selector(self, group: str, rows: list[Row]) -> Selector:
        required = group == SETS_THE_CHALLENGE
        usual = next((row.key for row in rows if required or not (row.value or row.each)), "")
        name = "view.aim" if required else f"view.or-{rows[0].key}"
        key = self.controls.choice(name, [row.key for row in rows], usual)
        chosen = next((row for row in rows if row.key == key), None)
        return Selector(name, group or self.task.asks, rows, optional=not usual, chosen=chosen)

    def _asked(self, sheet: Sheet) -> dict[str, object]:
        controls, counts = self.controls, {}
        for row in (selector.chosen for selector in self.selectors if selector.chosen):
            counts[row.key] = controls.count(self.name_of(row), row.least, row.least) if row.each else 1
        for row in self.extras:
            name = self.name_of(row)
            counts[row.key] = controls.count(name) if row.each else int(controls.ask(name, False))
        asked: dict[str, object] = {
            "task": self.task.key,
            "circumstances": write_tallies(counts),
            "adjustment": controls.ask("view.adjustment", 0),
            "deft": min(sheet[dice_key("deft")], MAX_NUMBER),
            "dexterity": min(sheet[dice_key("dexterity")], MAX_NUMBER),
        }
        if self.task.opposing_skill:
            usual = USUAL_OPPOSING_BASE if self.task.opposed_by else 0
            asked["opposing_base"] = controls.count("view.opposing_base", usual, most=MAX_POOL)
            asked["opposing_bonus"] = controls.ask("view.opposing_bonus", 0)
        return asked


def first_tasks(rules: SolunaRules) -> dict[str, Task]:
    """Where each skill opens. Craft has none: it has the workshop."""
    return {task.skill: task for task in reversed(list(rules.catalog.tasks.values()))}
