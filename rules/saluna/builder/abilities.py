"""Each ability as the builder shows it, and the tree that their prerequisites make."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import Literal

from rules.options import Option
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.types import Ability, Job
from rules.saluna.sheet.abilities import MASTERY, Repertoire, exp_gained, learning_rate
from rules.wording import counted, listed

State = Literal["mastered", "training", "paused", "open", "locked"]
STATES: dict[State, str] = {
    "mastered": "Mastered",
    "training": "In training",
    "paused": "Set aside",
    "open": "Open",
    "locked": "Locked",
}
PACES = {Fraction(2): "doubled", Fraction(1, 2): "halved"}


@dataclass
class Lesson:
    """One ability, for one character."""

    ability: Ability
    repertoire: Repertoire
    job: Job | None
    retired: bool = False
    also_needs: list[str] = field(default_factory=list)
    """The names of its prerequisites besides the one that it hangs from."""
    branches: list["Lesson"] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.ability.key

    @property
    def exp(self) -> int:
        return min(max(self.repertoire.exp(self.key), 0), MASTERY)

    @property
    def teacher(self) -> str:
        return self.repertoire.teachers.get(self.key, "")

    @property
    def state(self) -> State:
        if self.repertoire.is_mastered(self.key):
            return "mastered"
        if self.key in self.repertoire.working:
            return "training"
        if self.key in self.repertoire.trainings:
            return "paused"
        return "locked" if self.obstacle else "open"

    @property
    def is_begun(self) -> bool:
        return self.state not in ("open", "locked")

    @property
    def obstacle(self) -> str:
        """Why it can't be trained just now."""
        if self.retired and self.key not in self.repertoire.trainings:
            return "The GM has retired it."
        if unmet := self.repertoire.unmet(self.key):
            return f"Master {listed(unmet)} first."
        untaught = self.teacher and self.key not in self.repertoire.working
        return f"To train it, equip something of the {self.teacher}." if untaught else ""

    @property
    def pace(self) -> str:
        """How it gains EXP."""
        if self.state == "training" and not self.repertoire.gains_exp(self.key):
            return "Gains no EXP while its weapon is concealed."
        change = PACES.get(learning_rate(self.ability, self.job))
        by_job = f", {change} by your job" if change else ""
        if self.ability.set_exp:
            working = f" ({self.ability.set_exp}{by_job})" if change else ""
            return f"Gains {exp_gained(self.ability, self.job)} EXP for each success{working}."
        return f"Gains each battle's EXP{by_job}."

    def option(self, slots_left: int, price: int) -> Option:
        """Starting to train it. A patch can't pay, so one with a price is bought by an action instead."""
        obstacle = self.obstacle or "Buy it from the tree." * bool(price)
        cautions = ["Every slot is full: you will have to free one."] * (slots_left < 1)
        cautions += ["Take it only if your GM has awarded it."] * self.ability.awarded
        return Option(
            self.key,
            self.ability.name,
            {"build": {"abilities": {self.key: {"equipped": True}}}},
            self.ability.description,
            cost="No slot" if self.teacher else "1 slot" + f" and {counted(price, 'credit')}" * bool(price),
            effects=[self.pace],
            unavailable=f"{STATES[self.state]} already." if self.is_begun else obstacle,
            caution=" ".join(cautions),
            group=titled(self.ability.type),
        )


def lessons(repertoire: Repertoire, job: Job | None, retired: Collection[str]) -> dict[str, Lesson]:
    """By key, in the catalog's order. Each is a branch of the prerequisite that takes longest to reach."""
    abilities = repertoire.catalog.abilities
    depths: dict[str, int] = {}
    for key in TopologicalSorter({key: ability.needs for key, ability in abilities.items()}).static_order():
        depths[key] = max((depths[need] + 1 for need in abilities[key].needs), default=0)
    found = {key: Lesson(ability, repertoire, job, key in retired) for key, ability in abilities.items()}
    # An Art's next tier comes first, so that the four tiers stand in a line.
    for lesson in sorted(found.values(), key=lambda lesson: lesson.ability.art is None):
        if needs := lesson.ability.needs:
            parent = max(needs, key=depths.__getitem__)
            found[parent].branches.append(lesson)
            lesson.also_needs = [abilities[need].name for need in needs if need != parent]
    return found
