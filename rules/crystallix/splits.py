"""Every way to split an attack between damage and accuracy, and what each would do against one Dodge."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.combat.calculators import SIDES, expected_damage, miss_line
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import WHOLE_SHARE, split_number
from rules.crystallix.sheet.gear import SPLIT_NUMBERS
from rules.sheet import Stat


class Split(NamedTuple):
    share: int
    damage: int
    accuracy: int
    chance: Fraction
    expected: Fraction


@dataclass(frozen=True)
class Splits:
    move: Move
    main: Stat
    terms: Terms
    dodge: int

    @cached_property
    def legal(self) -> list[Split]:
        """By rising damage share. One that takes either number below 0 is left out."""
        return [split for share in range(WHOLE_SHARE + 1) if (split := self.at(share))]

    @cached_property
    def current(self) -> Split | None:
        return next((split for split in self.legal if split.share == self.move.attack.damage_share), None)

    @cached_property
    def best(self) -> Split | None:
        """Of equals, the current one, and then the more accurate."""
        return max(self.legal, key=lambda split: (split.expected, split == self.current, -split.share), default=None)

    @property
    def extra_hits_in_top(self) -> list[int]:
        return [percent for module, copies in self.move.modules for percent in module.extra_hits_in_top[:copies]]

    def at(self, share: int) -> Split | None:
        damage, accuracy = (split_number(self.move, key, share, self.main, self.terms).value for key in SPLIT_NUMBERS)
        if min(damage, accuracy) < 0:
            return None
        chance = Fraction(SIDES - miss_line(accuracy, self.dodge), SIDES)
        return Split(
            share, damage, accuracy, chance, expected_damage(accuracy, self.dodge, damage, self.extra_hits_in_top)
        )
