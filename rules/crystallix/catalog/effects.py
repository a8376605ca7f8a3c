"""What a spell, module, item or berry does, as data that play can apply."""

from collections.abc import Mapping
from typing import Literal

from pydantic import computed_field

from rules.catalog import Facts, Record, stated_facts
from rules.crystallix.catalog.formulas import Formula, Terms
from rules.crystallix.catalog.modifiers import CrystallixModifier, DefenceKind, denied_defences
from rules.fields import Key
from rules.sheet import Stat
from rules.wording import counted, listed

Target = Literal["self", "ally", "allies", "enemy", "enemies", "anyone", "everyone"]
INSTANT_EFFECTS = ("weaken", "death")
"""These are inflicted like a status, but leave none on a sheet."""
Does = Literal[
    # What a hit does, or a casting that nobody resists.
    "banish",
    "bless",
    "capture",
    "dispel",
    "dispel-all",
    "erase",
    "knock-back",
    "move",
    "rejoin",
    "scan",
    "steal",
    "swap",
    # What using it does.
    "amalgamate",
    "as-written",
    "copy",
    "deceive",
    "flee",
    "jump",
    "lay",
    "redo",
    "relive",
    "reverse",
]
"""The effects that are more than numbers and statuses. Each has its own code."""
Needs = Literal["machine", "technology", "defeated", "no-larger"]
WHEN_IT_LANDS = {
    "hit": "on any hit",
    "top-half": "in the top half of the rolls that hit",
    "roll-50": "on a roll of 50 or more",
}


class Cure(Record):
    statuses: tuple[Key, ...] = ()
    """With none named, it cures any bad status."""
    kinds: int | None = None
    """How many different statuses it cures. Without a limit, it cures all."""
    stacks: int | None = None
    """How many stacks of each it takes off. Without a limit, it takes all."""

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
    """It is rolled against the target's Magic, and not their defence."""
    modifiers: tuple[CrystallixModifier, ...] = ()
    inflicts: Key | None = None
    """A status, or one of `INSTANT_EFFECTS`."""
    lands: Literal["hit", "top-half", "roll-50"] | None = None
    rounds: int | None = None
    cures: Cure | None = None
    does: Does | None = None
    needs: Needs | None = None
    """What its target must be."""

    def work_out(self, terms: Terms) -> dict[str, Stat]:
        return {key: formula.work_out(key, terms) for key, formula in self.numbers.items()}

    def rule_facts(self) -> Facts:
        return stated_facts(
            {
                "Element": "your choice" if self.element == "chosen" else self.element,
                "Rolled against": self.opposed and "Magic",
                "Allows no": listed(denied_defences(self.modifiers), "or"),
                "Inflicts": self.inflicts,
                "Works": self.lands and WHEN_IT_LANDS[self.lands],
                "Lasts": self.rounds and counted(self.rounds, "round"),
                "Cures": self.cures,
            }
        )

    def effect_facts(self) -> Facts:
        return [(formula.title(key), str(formula)) for key, formula in self.numbers.items()] + self.rule_facts()

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def denies(self) -> tuple[DefenceKind, ...]:
        return denied_defences(self.modifiers)
