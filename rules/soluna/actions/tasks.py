"""Trying one of the book's tasks, in the circumstances that the Checks tab offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.battle.battlefield import Battlefield
from rules.character import Until
from rules.dice import MAX_POOL
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import NotNow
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
from rules.soluna.actions.turns import AnyCombatant, TurnAction
from rules.soluna.catalog.types import Row, Task
from rules.soluna.combat.checks import CheckRoll, odds_of, roll_contest
from rules.soluna.combat.counts import MOST_COUNTED, write_counts
from rules.soluna.combat.falls import fall
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, give_status, inflict, whose
from rules.soluna.combat.tasks import SETS_THE_CHALLENGE, Attempt, TaskQuestion, attempt, groups_of
from rules.soluna.sheet.stats import dice_key
from rules.validation import Malformed, parse
from rules.wording import times

KNOWN = "known"
"""Among the answers, this holds the counts of the rows that the fight itself settles."""
HEIGHT = Prompt("height", "Feet fallen", 0, least=0, most=MOST_COUNTED)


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

    def __init__(self, read: Reader, fighter: Fighter, known: Mapping[str, int] = {}) -> None:
        """`known` has counts that replace whatever the controls say."""
        sheet, rules, tasks = fighter.sheet, fighter.rules, fighter.rules.catalog.tasks
        self.controls, self.fighter = Controls(read), fighter
        self.task = tasks[self.controls.choice("view.task", list(tasks), next(iter(tasks)))]
        self.related = [task for task in tasks.values() if task.skill == self.task.skill]

        rows = rules.catalog.rows_of(self.task)
        self.selectors = [self._selector(group, members) for group, members in groups_of(rows).items()]
        self.extras = [row for row in rows.values() if row.effect != "sets" and not row.group and not row.always]
        self.attempt: Attempt | None = None
        self.obstacle = ""
        asked = self._asked(rows, known)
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
        if self.asks_height:
            asks.append(HEIGHT)
        return [*asks, Prompt("adjustment", "The GM's adjustment", 0)]

    @property
    def asks_height(self) -> bool:
        return self.task.effect == "land"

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

    def _own_counts(self, rows: Mapping[str, Row], counts: Mapping[str, int]) -> dict[str, int]:
        """Add the rows for the character's own size and statuses, and take out the poor light that they see in."""
        fighter, own = self.fighter, dict(counts)
        for row in rows.values():
            is_settled = row.group and any(count and rows[key].group == row.group for key, count in own.items())
            if row.when in (fighter.size, *fighter.statuses) and not is_settled:
                own[row.key] = 1
            elif row.poor_light and fighter.forbidden("poor_light"):
                own.pop(row.key, None)
        return own

    def _asked(self, rows: Mapping[str, Row], known: Mapping[str, int]) -> dict[str, object]:
        controls, sheet, counts = self.controls, self.fighter.sheet, {}
        if self.asks_height:
            controls.count("view.height")
        for row in (selector.chosen for selector in self.selectors if selector.chosen):
            counts[row.key] = controls.count(self.name_of(row), row.usual or row.least, row.least) if row.each else 1
        for row in self.extras:
            name = self.name_of(row)
            counts[row.key] = controls.count(name) if row.each else int(controls.read(name, False))
        counts |= {key: min(max(count, 0), MOST_COUNTED) for key, count in known.items() if key in rows}
        asked: dict[str, object] = {
            "task": self.task.key,
            "circumstances": write_counts(self._own_counts(rows, counts)),
            "adjustment": controls.read("view.adjustment", 0),
            "deft": min(sheet[dice_key("deft")], MAX_NUMBER),
            "dexterity": min(sheet[dice_key("dexterity")], MAX_NUMBER),
        }
        if self.task.opposing_skill:
            asked["opposing_base"] = controls.count("view.opposing_base", self._usual_opposing_base, most=MAX_POOL)
            asked["opposing_bonus"] = controls.read("view.opposing_bonus", 0)
        return asked


class TryTask(TurnAction):
    """Only the combat maneuvers are listed on the Play tab. The Checks tab rolls them all.

    This applies what a task and its rows state as data. A task with an `effect` has a subclass.
    """

    own_prompts: Sequence[Prompt] = ()

    def __init__(self, combatant: AnyCombatant, fighter: Fighter, task: Task) -> None:
        self.combatant, self.fighter, self.rules, self.task = combatant, fighter, fighter.rules, task
        self.key, self.name, self.description = f"task.{task.key}", task.name, task.description
        self.group = "Maneuvers" if task.skill == "combat" else ""
        self.figures, self.ties_succeed = roll_figures(fighter.sheet, task.rolls), fighter.rules.house.ties_succeed
        # Repair takes an hour, and Sunder has actions that know the piece struck.
        self.takes = None if task.by_size else task.takes
        if task.opposing_skill:
            self.at = "foe"

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        return [*self.form({}).asks, *self.own_prompts]

    def form(self, answers: Answers) -> TaskForm:
        known = {**self.own_circumstances(), **answers.get(KNOWN, {})}
        return TaskForm(reader_of({**answers, "task": self.task.key}), self.fighter, known)

    def own_circumstances(self) -> Mapping[str, int]:
        """Give the counts of the rows that the actor's own state settles."""
        return {}

    def known(self, target: AnyCombatant, battlefield: Battlefield | None) -> Mapping[str, int]:
        """Give the counts of the rows that the target settles."""
        return {}

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        return {KNOWN: self.known(target, battlefield)}

    def fits_a_battle(self, answers: Answers) -> bool:
        rows = self.rules.catalog.rows_of(self.task).values()
        takes_time = any(row.bypasses and reader_of(answers)(count_control(row.key), False) for row in rows)
        return super().fits_a_battle(answers) and not takes_time

    def obstacle(self, answers: Answers) -> str:
        form = self.form(answers)
        return form.obstacle or " ".join(form.controls.errors.values())

    def odds(self, answers: Answers) -> Odds | None:
        attempt = self.form(answers).attempt
        return odds_of(attempt.contest) if attempt else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        if scene.target and KNOWN not in answers:
            answers = {**answers, KNOWN: self.known(scene.target.combatant, scene.battlefield)}
        form = self.form(answers)
        if form.attempt is None:
            raise NotNow(form.obstacle)
        rows = form.attempt.rows
        if chosen := [row.name for row in rows if row.value or row.each or row.effect == "sets"]:
            scene.say(f"{' · '.join(chosen)}.")
        if form.attempt.needs_no_roll:
            scene.conclude("Success, in time", True)
        else:
            self.finish(scene, answers, form.attempt, roll_contest(scene, form.attempt.contest))

    def finish(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        task = self.task
        failure = (task.extreme_failure if rolled.extreme_failure else "") or task.failure
        # An item's own actions move its hardness. This only knows a size.
        if (outcome := task.success if rolled.success else failure) and not task.by_size:
            scene.say(outcome)
        (self.succeed if rolled.success else self.fail)(scene, answers, attempt, rolled)

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        aim, target = attempt.aim, scene.target
        end_status(scene, scene.actor, self.rules, aim.escapes, *self.task.ends)
        if target is None:
            if aim.note and not self.task.by_size:
                scene.say(aim.note)
            return
        end_status(scene, target, self.rules, aim.cures)
        if aim.inflicts:
            inflict(scene, target, aim.inflicts, self.rules)
        if aim.margin_inflicts and (margin := rolled.total - attempt.challenge.value) > 0:
            until, name = self.lasts_until(scene), self.rules.catalog.statuses[aim.margin_inflicts].name
            give_status(target, aim.margin_inflicts, 1 if until else None, levels=margin, until=until)
            line = f"{whose(scene, target)}{times(name, margin)}."
            scene.say(line, numbers_of=[scene.actor], otherwise=f"{whose(scene, target)}{name}.")

    def fail(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        task = self.task
        if key := (task.extreme_failure_inflicts if rolled.extreme_failure else None) or task.failure_inflicts:
            inflict(scene, scene.actor, key, self.rules)
        if task.falls_on == "failure" or (task.falls_on and rolled.extreme_failure):
            fall(scene, self.rules, may_grab=task.skill != "deft")

    def lasts_until(self, scene: Scene) -> Until | None:
        """Time the status that the margin gives. By default it lasts until it is used."""
        return None
