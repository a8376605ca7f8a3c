"""A task from the book's tables: its circumstances give the challenge and the roll."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import Field

from rules.dice_pools import DiceCount, DicePool
from rules.fields import Amount, Key, Model, Number
from rules.options import Pick
from rules.sheet import Stat
from rules.soluna.catalog.types import Row, Task
from rules.soluna.combat.checks import Check, Contest, Faces, Result
from rules.soluna.combat.counts import KeyCounts, read_counts
from rules.soluna.house_rules import SolunaRules
from rules.validation import Malformed
from rules.wording import listed, titled_key

SETS_THE_CHALLENGE = ""
"""The rows that set the challenge share this group."""
NO_AIM = Row(key="none", name="None")


class TaskQuestion(Model):
    task: Key = Field(json_schema_extra={"section": "tasks"})
    circumstances: KeyCounts = []
    """Keys of the task's rows, with a count where one is per something: `farther:2`."""
    base: DiceCount
    """How many d6 you roll."""
    bonus: Number = 0
    adjustment: Number = 0
    """What the GM adds to the challenge."""
    deft: Amount = Field(0, title="Deft base")
    """For high jumps and stealing."""
    dexterity: Amount = Field(0, title="Dexterity base")
    """For a running start."""
    opposing_base: DiceCount = 0
    """For a task that someone opposes."""
    opposing_bonus: Number = 0
    dice: Faces | None = None
    """Your faces, if you have rolled."""
    opposing_dice: Faces = []
    """Theirs."""

    @staticmethod
    def picks(typed: Mapping[str, str], rules: SolunaRules) -> dict[str, list[Pick]]:
        """The circumstances of the task that the calculator's page is showing."""
        task = rules.catalog.tasks.get(typed.get("task", ""))
        rows = rules.catalog.rows_of(task).values() if task else ()
        return {"circumstances": [_pick(task, row) for row in rows if task and not row.always]}


def _pick(task: Task, row: Row) -> Pick:
    sets = row.effect == "sets"
    group = (task.asks or "Challenge") if sets else titled_key(row.group)
    count = (row.usual or row.least) if row.each else None
    return Pick(row.key, f"{row.name} ({row.worth})", group, sets, count, f"Count for {row.name}")


@dataclass(frozen=True)
class Attempt:
    task: Task
    rows: list[Row]
    challenge: Stat
    bonus: Stat
    opposing_bonus: Stat
    roll: DicePool
    opposing_roll: DicePool | None
    ties_succeed: bool
    counts: Mapping[str, int]

    @property
    def aim(self) -> Row:
        """Give the row that sets the challenge, or a blank one if the task has none."""
        return next((row for row in self.rows if row.effect == "sets"), NO_AIM)

    @property
    def spaces(self) -> int:
        aim = self.aim
        return aim.spaces + (self.counts[aim.key] if aim.spaces and aim.each else 0)

    @property
    def needs_no_roll(self) -> bool:
        return any(row.bypasses for row in self.rows)

    @property
    def contest(self) -> Contest:
        beats_both = not self.task.opposed_by
        return Contest(self.roll, self.challenge.value, self.ties_succeed, self.opposing_roll, beats_both)

    def check(self) -> Check:
        return self.contest.check()

    def result(self, faces: list[int], opposing_faces: list[int]) -> Result:
        total = self.roll.total(faces)
        return self.contest.result(total, (self.opposing_roll or DicePool(0)).total(opposing_faces, "opposing_dice"))


def groups_of(rows: dict[str, Row]) -> dict[str, list[Row]]:
    """Group the rows that exclude each other, with those that set the challenge first."""
    groups: dict[str, list[Row]] = {SETS_THE_CHALLENGE: []}
    for row in rows.values():
        if row.effect == "sets" or row.group:
            groups.setdefault(row.group, []).append(row)
    return {name: members for name, members in groups.items() if members}


def attempt(question: TaskQuestion, rules: SolunaRules) -> Attempt:
    task = rules.catalog.tasks.get(question.task)
    if task is None:
        raise Malformed({"task": f"There is no task “{question.task}”."})
    challenge = Stat("Challenge")
    bonus = Stat("Bonus", signed=True).add(f"{rules.catalog.rollable[task.rolls].name} bonus", question.bonus)
    opposing_bonus = Stat("Their bonus", signed=True).add("Their own bonus", question.opposing_bonus)
    perception = bonus if task.rolls == "perception" else opposing_bonus
    affected = {"sets": challenge, "challenge": challenge, "bonus": bonus, "perception": perception}

    if task.challenge:
        challenge.add(task.name, task.challenge)
    applying = _rows_that_apply(task, rules.catalog.rows_of(task), read_counts(question.circumstances))
    for row, count in applying:
        if not row.bypasses:
            _add_row(affected[row.effect], row, count, question)
    if not challenge.parts and not task.opposed_by:
        challenge.add("Nothing in the way", 0, "default")
    if question.adjustment:
        challenge.add("The GM's adjustment", question.adjustment)
    _take_time(challenge, [row for row, _ in applying], DicePool(question.base, bonus.value))

    opposed = task.opposed_by or (task.watched_by and question.opposing_base)
    return Attempt(
        task,
        [row for row, _ in applying],
        challenge,
        bonus,
        opposing_bonus,
        DicePool(question.base, bonus.value),
        DicePool(question.opposing_base, opposing_bonus.value) if opposed else None,
        rules.house.ties_succeed,
        {row.key: count for row, count in applying},
    )


# Book: the introduction.
# Ruling: taking-time.
def _take_time(challenge: Stat, rows: list[Row], roll: DicePool) -> None:
    """Lower the challenge to where no roll could fail."""
    if time := next((row for row in rows if row.bypasses), None):
        if obstacles := [row.name.lower() for row in rows if row.defeats_time]:
            raise Malformed({"circumstances": f"No amount of time makes up for this: {listed(obstacles)}."})
        challenge.become(time.name, min(challenge.value, roll.lowest - 1))


def _rows_that_apply(task: Task, rows: dict[str, Row], asked: dict[str, int]) -> list[tuple[Row, int]]:
    def refuse(message: str) -> Malformed:
        return Malformed({"circumstances": message})

    for key, count in asked.items():
        if key not in rows:
            raise refuse(f"{task.name} has no circumstance “{key}”. It has {listed(list(rows))}.")
        if count > 1 and not rows[key].each:
            raise refuse(f"{rows[key].name} counts only once.")
    counts = {key: 1 for key, row in rows.items() if row.always}
    counts |= {key: count for key, count in asked.items() if count >= rows[key].least}

    for name, members in groups_of(rows).items():
        chosen = [row.name for row in members if row.key in counts]
        if len(chosen) > 1:
            raise refuse(f"Choose only one of {listed(chosen)}.")
        if name == SETS_THE_CHALLENGE and not chosen:
            if len(members) > 1:
                raise refuse(f"{task.name} needs one of {listed([row.key for row in members], 'or')}.")
            counts[members[0].key] = members[0].least
    applying = [(row, counts[key]) for key, row in rows.items() if key in counts]
    return sorted(applying, key=lambda pair: pair[0].effect != "sets")


# Ruling: rows-that-carry-on.
def _add_row(stat: Stat, row: Row, count: int, question: TaskQuestion) -> None:
    if row.times:
        stat.add(f"{row.name}: {row.times.title()} base", row.value * getattr(question, row.times), row.standing)
    elif row.each:
        stat.add(f"{row.name} ({row.per} × {count})", row.value + row.each * count, row.standing)
    else:
        stat.add(row.name, row.value, row.standing)
