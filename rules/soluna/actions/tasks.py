"""The Checks tab: the controls that a task needs, and this character's attempt at it."""

from dataclasses import dataclass

from rules.dice import MAX_POOL
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.play.actions import Prompt
from rules.sheet import Sheet
from rules.soluna.actions.prompts import Controls, Reader, choice_ask, roll_from, tally_ask, tally_control
from rules.soluna.catalog.types import Row, SolunaRules, Task
from rules.soluna.combat.counts import write_tallies
from rules.soluna.combat.tasks import SETS_THE_CHALLENGE, Attempt, TaskQuestion, attempt, groups_of
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.validation import Malformed, parse

USUAL_OPPOSING_BASE = 2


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


def opposing_asks(skill: str, usual_base: int, *, shared: bool = False, whose: str = "Their") -> list[Prompt]:
    return [
        Prompt("opposing_base", f"{whose} dice", usual_base, (), 0, MAX_POOL, shared, target_stat=dice_key(skill)),
        Prompt("opposing_bonus", f"{whose} bonus", 0, shared=shared, target_stat=bonus_key(skill)),
    ]


class CheckHelper:
    def __init__(self, prompt: Reader, sheet: Sheet, rules: SolunaRules) -> None:
        tasks = rules.catalog.tasks
        self.controls = Controls(prompt)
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
        return tally_control(row.key)

    @property
    def asks(self) -> list[Prompt]:
        """Every control that the task can show, for the action that rolls it."""
        asks = []
        for selector in self.selectors:
            if len(selector.rows) > 1:
                asks.append(choice_ask(selector.name, selector.label, selector.usual, selector.choices))
            asks += [self._row_ask(row, row.least, row.usual or row.least) for row in selector.rows if row.each]
        asks += [self._row_ask(row, 0, 0) for row in self.extras]
        if skill := self.task.opposing_skill:
            asks += opposing_asks(skill, self._usual_opposing_base)
        return [*asks, Prompt("adjustment", "The GM's adjustment", 0)]

    @property
    def _usual_opposing_base(self) -> int:
        return USUAL_OPPOSING_BASE if self.task.opposed_by else 0

    @staticmethod
    def _row_ask(row: Row, least: int, usual: int) -> Prompt:
        return tally_ask(row.key, f"{row.name}: {row.worth}", counted=bool(row.each), least=least, usual=usual)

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
            counts[row.key] = controls.count(name) if row.each else int(controls.prompt(name, False))
        asked: dict[str, object] = {
            "task": self.task.key,
            "circumstances": write_tallies(counts),
            "adjustment": controls.prompt("view.adjustment", 0),
            "deft": min(sheet[dice_key("deft")], MAX_NUMBER),
            "dexterity": min(sheet[dice_key("dexterity")], MAX_NUMBER),
        }
        if self.task.opposing_skill:
            asked["opposing_base"] = controls.count("view.opposing_base", self._usual_opposing_base, most=MAX_POOL)
            asked["opposing_bonus"] = controls.prompt("view.opposing_bonus", 0)
        return asked


def first_tasks(rules: SolunaRules) -> dict[str, Task]:
    """Where each skill opens. Craft has none: it has the workshop."""
    return {task.skill: task for task in reversed(list(rules.catalog.tasks.values()))}
