"""What evaluating a character gives: numbers that explain themselves, and what is wrong or unfinished."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeVar

from pydantic import TypeAdapter, computed_field

from rules.documents import Document
from rules.fields import MAX_ENTRIES, MAX_NUMBER
from rules.homebrew import unknown_name
from rules.wording import number, signed

Standing = Literal["book", "ruling", "default"]
ProblemCode = Literal["over_budget", "out_of_range", "prerequisite", "not_allowed", "unknown_entry"]
NoteCode = Literal["unfinished", "missing_choice", "unspent", "default_restriction", "ask_gm", "no_effect"]
Period = Literal["round", "battle", "rest", "session", "mission"]

T = TypeVar("T")


@dataclass(slots=True)
class Part:
    label: str
    value: int
    standing: Standing = "book"


@dataclass(slots=True)
class Stat:
    """A number that only changes by gaining a part, so its parts always add up to it."""

    label: str
    signed: bool = False
    unit: str = ""
    remark: str = ""
    value: int = field(default=0, init=False)
    parts: list[Part] = field(default_factory=list, init=False)

    def add(self, label: str, value: int, standing: Standing = "book") -> Self:
        self.parts.append(Part(label, value, standing))
        self.value += value
        return self

    def include(self, parts: Iterable[Part]) -> Self:
        for part in parts:
            self.parts.append(part)
            self.value += part.value
        return self

    def copy(self, label: str, remark: str = "") -> "Stat":
        """Start another number from this one's parts."""
        other = Stat(label, remark=remark)
        other.value, other.parts = self.value, self.parts.copy()
        return other

    def become(self, label: str, value: int, standing: Standing = "book") -> Self:
        """Set the value, as a cap or a doubling does. The difference becomes a part, unless it is zero."""
        if value != self.value:
            self.parts.append(Part(label, value - self.value, standing))
            self.value = value
        return self

    def never_below(self, least: int, standing: Standing = "book") -> Self:
        return self.become(f"Never below {least}", least, standing) if self.value < least else self

    @property
    def rests_on_default(self) -> bool:
        return self.standing() == "default"

    def standing(self, otherwise: Standing = "book") -> Standing:
        """Give the standing of a number that is worked out from this one. It rests on any default that this does."""
        for part in self.parts:
            if part.standing == "default":
                return "default"
        return otherwise

    def __str__(self) -> str:
        return (signed if self.signed else number)(self.value) + self.unit


@dataclass(slots=True)
class Budget:
    label: str
    total: int = field(default=0, init=False)
    spent: int = field(default=0, init=False)
    total_parts: list[Part] = field(default_factory=list, init=False)
    spent_parts: list[Part] = field(default_factory=list, init=False)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def left(self) -> int:
        return self.total - self.spent

    def in_words(self, points: int) -> str:
        """Count some of the budget, as in "1 power point" or "40 EXP"."""
        label = self.label if self.label[:2].isupper() else self.label.lower()
        label = label.removesuffix("s") if points == 1 and label.endswith(("points", "slots")) else label
        return f"{number(points)} {label}"

    def grant(self, label: str, points: int, standing: Standing = "book") -> Self:
        self.total_parts.append(Part(label, points, standing))
        self.total += points
        return self

    def include(self, parts: Iterable[Part]) -> Self:
        for part in parts:
            self.total_parts.append(part)
            self.total += part.value
        return self

    def spend(self, label: str, points: int, standing: Standing = "book") -> Self:
        if points:
            self.spent_parts.append(Part(label, points, standing))
            self.spent += points
        return self

    def pay(self, parts: Iterable[Part]) -> Self:
        """Spend parts that are already made, as `include` grants them."""
        for part in parts:
            if part.value:
                self.spent_parts.append(part)
                self.spent += part.value
        return self


@dataclass(slots=True)
class Pool:
    """A pool is a number that rises and falls in play. Its key on the sheet is its path within `play`."""

    label: str
    maximum: Stat
    current: int
    start: int
    refills: Period | None
    """The pool goes back to its start after this period."""
    capped: bool = True
    """A pool that isn't capped can go past its maximum."""

    @property
    def unit(self) -> str:
        """Give the label in the singular, such as "Parry" for "Parries"."""
        return self.label.removesuffix("ies") + "y" if self.label.endswith("ies") else self.label.removesuffix("s")

    def within(self, value: int) -> int:
        return max(min(value, self.maximum.value if self.capped else MAX_NUMBER, MAX_NUMBER), 0)


@dataclass(slots=True)
class Problem:
    """A broken rule. `path` is within the build, unless it starts with `gear` or `play`."""

    id: str
    """The id stays the same for as long as the same rule is broken in the same place."""
    code: ProblemCode
    path: str
    message: str
    size: int
    """The size says how badly the rule is broken: the points overspent, or the distance from the range."""


@dataclass(slots=True)
class Waived:
    """A problem that a GM has let stand."""

    id: str
    message: str
    reason: str
    by: str


@dataclass(slots=True)
class Note:
    code: NoteCode
    path: str
    message: str


@dataclass(slots=True)
class AttackSheet:
    stats: dict[str, Stat]
    budget: Budget | None = None


@dataclass(slots=True)
class Sheet:
    """A sheet holds a character's numbers and problems. A game's `evaluate` fills it in."""

    headline: str = ""
    budgets: dict[str, Budget] = field(default_factory=dict)
    stats: dict[str, Stat] = field(default_factory=dict)
    attacks: dict[str, AttackSheet] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    waived: list[Waived] = field(default_factory=list)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def has_room_for_problems(self) -> bool:
        """Tell whether another problem can be listed. Once there are 500, a long check can be skipped."""
        return len(self.problems) < MAX_ENTRIES

    @property
    def has_room_for_notes(self) -> bool:
        return len(self.notes) < MAX_ENTRIES

    def __getitem__(self, stat: str) -> int:
        return self.stats[stat].value

    def pick(self, keys: Iterable[str]) -> list[tuple[str, Stat]]:
        return [(key, self.stats[key]) for key in keys]

    def pool(
        self,
        key: str,
        maximum: Stat,
        stored: int | None,
        refills: Period | None,
        *,
        label: str = "",
        start: int | None = None,
        capped: bool = True,
    ) -> None:
        """Add a pool, full unless `start` is given. One with a dotted key, such as `uses.rerolls`, is shown smaller."""
        pool = self.pools[key] = Pool(label or maximum.label, maximum, 0, 0, refills, capped)
        pool.start = pool.within(maximum.value if start is None else start)
        pool.current = pool.start if stored is None else pool.within(stored)

    def problem(self, code: ProblemCode, path: str, message: str, *, size: int = 1, rule: str = "") -> None:
        """Report a broken rule. `rule` tells apart two problems that have the same code and path."""
        if self.has_room_for_problems:
            self.problems.append(Problem(f"{code}:{path}:{rule}".rstrip(":"), code, path, message, size))

    def note(self, code: NoteCode, path: str, message: str) -> None:
        if self.has_room_for_notes:
            self.notes.append(Note(code, path, message))

    def default_restriction(self, enforced: bool | None, path: str, message: str, *, size: int = 1) -> None:
        """Report a breach of a house rule. It is only a note until a GM turns the rule on or off."""
        if enforced is None:
            self.note("default_restriction", path, message)
        elif enforced:
            self.problem("not_allowed", path, message, size=size, rule="house")

    def check_range(self, path: str, name: str, value: int, low: int, high: int | None = None) -> None:
        if value < low:
            self.problem("out_of_range", path, f"{name} can't be below {number(low)}.", size=low - value)
        elif high is not None and value > high:
            self.problem("out_of_range", path, f"{name} can't be above {number(high)}.", size=value - high)

    def check_budget(self, budget: Budget, path: str, remedy: str) -> None:
        if budget.spent > budget.total:
            message = f"{budget.label}: {number(budget.spent)} spent of {number(budget.total)}. {remedy}"
            self.problem("over_budget", path, message, size=-budget.left, rule=budget.label.lower().replace(" ", "_"))

    def look_up(self, entries: Mapping[str, T], key: str, path: str, noun: str, message: str = "") -> T | None:
        """Find an entry, or report an `unknown_entry` problem.

        Give a `message` where the key means nothing to a player.
        """
        entry = entries.get(key)
        if entry is None and self.has_room_for_problems:
            message = message or f"There is no {noun} “{unknown_name(key)}”. Remove it or pick another."
            self.problem("unknown_entry", path, message, rule=key)
        return entry

    def waive(self, problem_id: str, size: int, reason: str, by: str) -> None:
        """Let a problem stand, as long as it is no worse than when the GM waived it."""
        covered = [problem for problem in self.problems if problem.id == problem_id and problem.size <= size]
        self.problems = [problem for problem in self.problems if problem not in covered]
        self.waived += [Waived(problem_id, problem.message, reason, by) for problem in covered]

    def worse_than(self, before: "Sheet") -> list[Problem]:
        """List the problems that are new since `before`, or have grown."""
        sizes = {problem.id: problem.size for problem in before.problems}
        return [problem for problem in self.problems if problem.size > sizes.get(problem.id, 0)]

    def document(self) -> Document:
        document: Document = _SHEET.dump_python(self, mode="json", exclude_none=True)
        return document


_SHEET: TypeAdapter[Any] = TypeAdapter(Sheet)
