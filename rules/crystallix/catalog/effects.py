"""What a spell, module, item or berry does, as data that play can apply."""

from collections.abc import Mapping
from typing import Literal

from rules.catalog import Record
from rules.crystallix.catalog.formulas import Formula, Terms
from rules.fields import Key
from rules.sheet import Stat
from rules.wording import counted, listed

Facts = list[tuple[str, str]]
Target = Literal["self", "ally", "allies", "enemy", "enemies", "anyone", "everyone"]
Defense = Literal["dodge", "block", "parry"]
Harm = Literal[
    "grab", "corrode", "stun", "confuse", "slowdown", "delete", "weaken", "blind", "disarm", "freeze", "poison", "death"
]
LANDINGS = {
    "hit": "on any hit",
    "top-half": "in the top half of the rolls that hit",
    "roll-50": "on a roll of 50 or more",
}


def given(facts: Mapping[str, object]) -> Facts:
    return [(label, str(words)) for label, words in facts.items() if words]


class Cure(Record):
    statuses: tuple[Harm, ...] = ()
    """Any bad status, if none is named."""
    kinds: int | None = None
    """How many different statuses. All, if absent."""
    stacks: int | None = None
    """How many stacks of each. All, if absent."""

    def __str__(self) -> str:
        what = listed(self.statuses) or (
            counted(self.kinds, "status", "statuses") if self.kinds else "every bad status"
        )
        return f"{counted(self.stacks, 'stack')} of {what}" if self.stacks else what


class Effect(Record):
    target: Target | None = None
    numbers: Mapping[Key, Formula] = {}
    element: Key | None = None
    opposed: bool = False
    """Rolled against the target's Magic, and not their defense."""
    denies: tuple[Defense, ...] = ()
    inflicts: Harm | None = None
    lands: Literal["hit", "top-half", "roll-50"] | None = None
    rounds: int | None = None
    cures: Cure | None = None

    def work_out(self, terms: Terms) -> dict[str, Stat]:
        return {key: formula.work_out(key, terms) for key, formula in self.numbers.items()}

    def conditions(self) -> Facts:
        return given(
            {
                "Element": "your choice" if self.element == "chosen" else self.element,
                "Rolled against": self.opposed and "Magic",
                "Allows no": listed(self.denies, "or"),
                "Inflicts": self.inflicts,
                "Works": self.lands and LANDINGS[self.lands],
                "Lasts": self.rounds and counted(self.rounds, "round"),
                "Cures": self.cures,
            }
        )

    def effect_facts(self) -> Facts:
        return [(formula.title(key), str(formula)) for key, formula in self.numbers.items()] + self.conditions()
