"""Each ability as the builder shows it, and the tree that their prerequisites make."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import Literal

from rules.advancement import MASTERY
from rules.options import Option
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.types import Ability, Job
from rules.saluna.sheet.abilities import KnownAbilities, exp_gained, learning_rate
from rules.wording import counted, listed

Progress = Literal["mastered", "training", "paused", "open", "locked"]
STATES: dict[Progress, str] = {
    "mastered": "Mastered",
    "training": "In training",
    "paused": "Set aside",
    "open": "Open",
    "locked": "Locked",
}
PACES = {Fraction(2): "doubled", Fraction(1, 2): "halved"}


@dataclass
class AbilityNode:
    """One ability, for one character."""

    ability: Ability
    abilities: KnownAbilities
    job: Job | None
    retired: bool = False
    also_needs: list[str] = field(default_factory=list)
    """The names of its prerequisites besides the one that it hangs from."""
    branches: list["AbilityNode"] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.ability.key

    @property
    def exp(self) -> int:
        return min(max(self.abilities.exp(self.key), 0), MASTERY)

    @property
    def teacher(self) -> str:
        return self.abilities.teachers.get(self.key, "")

    @property
    def needs(self) -> list[str]:
        """Name all of its prerequisites, and whatever else it takes."""
        entries = self.abilities.catalog.abilities
        others = [self.teacher and f"the {self.teacher}", "the GM's award" if self.ability.awarded else ""]
        return [*(entries[need].name for need in self.ability.needs), *filter(None, others)]

    @property
    def state(self) -> Progress:
        if self.abilities.is_mastered(self.key):
            return "mastered"
        if self.key in self.abilities.working:
            return "training"
        if self.key in self.abilities.trainings:
            return "paused"
        return "locked" if self.obstacle else "open"

    @property
    def is_begun(self) -> bool:
        return self.state not in ("open", "locked")

    @property
    def obstacle(self) -> str:
        """Say why the ability can't be trained just now."""
        if self.retired and self.key not in self.abilities.trainings:
            return "The GM has retired it."
        if unmet := self.abilities.unmet(self.key):
            return f"Master {listed(unmet)} first."
        untaught = self.teacher and self.key not in self.abilities.working
        return f"To train it, equip something of the {self.teacher}." if untaught else ""

    @property
    def pace(self) -> str:
        """Say how the ability gains EXP."""
        if self.state == "training" and not self.abilities.gains_exp(self.key):
            return "Gains no EXP while its weapon is concealed."
        change = PACES.get(learning_rate(self.ability, self.job))
        by_job = f", {change} by your job" if change else ""
        if self.ability.set_exp:
            working = f" ({self.ability.set_exp}{by_job})" if change else ""
            return f"Gains {exp_gained(self.ability, self.job)} EXP for each success{working}."
        return f"Gains each battle's EXP{by_job}."

    def option(self, slots_left: int, price: int) -> Option:
        """Offer to start training. A patch can't pay, so an ability with a price is bought by an action instead."""
        obstacle = self.obstacle or ("Buy it from the tree." if price else "")
        cost = f"1 slot and {counted(price, 'credit')}" if price else "1 slot"
        cautions = ["Every slot is full: you will have to free one."] if slots_left < 1 else []
        if self.ability.awarded:
            cautions.append("Take it only if your GM has awarded it.")
        return Option(
            self.key,
            self.ability.name,
            {"build": {"abilities": {self.key: {"equipped": True}}}},
            self.ability.description,
            cost="No slot" if self.teacher else cost,
            effects=[self.pace],
            unavailable=f"{STATES[self.state]} already." if self.is_begun else obstacle,
            caution=" ".join(cautions),
            group=titled(self.ability.type),
        )


def ability_tree(abilities: KnownAbilities, job: Job | None, retired: Collection[str]) -> dict[str, AbilityNode]:
    """Make every ability a branch of the prerequisite that takes longest to reach."""
    entries = abilities.catalog.abilities
    depths: dict[str, int] = {}
    for key in TopologicalSorter({key: ability.needs for key, ability in entries.items()}).static_order():
        depths[key] = max((depths[need] + 1 for need in entries[key].needs), default=0)
    found = {key: AbilityNode(ability, abilities, job, key in retired) for key, ability in entries.items()}
    # An Art's next tier comes first, so that the four tiers stand in a line.
    for node in sorted(found.values(), key=lambda node: node.ability.art is None):
        if needs := node.ability.needs:
            parent = max(needs, key=depths.__getitem__)
            found[parent].branches.append(node)
            node.also_needs = [entries[need].name for need in needs if need != parent]
    return found
