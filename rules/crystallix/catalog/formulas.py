"""Exact rates, and the formulas for the numbers of spells, modules and items."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from rules.catalog import Record
from rules.fields import Name, Number
from rules.sheet import Standing, Stat
from rules.wording import number, spaced

RATE = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}|/[1-9][0-9]{0,3})?")


def _as_text(rate: Any) -> str:
    if not RATE.fullmatch(str(rate)):
        raise ValueError("Write a rate such as 10, 1/4 or 2.5.")
    return str(rate)


Rate = Annotated[str, BeforeValidator(_as_text)]
"""An exact multiplier, written as a GM would: 3, "1/4" or "2.5"."""


CharacterTerm = Literal["hp", "magic", "tech", "normal", "best", "spellcraft_skill", "magitek_skill"]
Term = Literal[CharacterTerm, "main", "damage", "accuracy"]
"""The last three belong to an attack, so only a module can use them."""

TERM_NAMES: dict[Term, str] = {
    "hp": "Full HP",
    "magic": "Magic",
    "tech": "Tech",
    "normal": "Normal",
    "best": "Best attack stat",
    "spellcraft_skill": "Spellcraft",
    "magitek_skill": "Magitek skill",
    "main": "Main stat",
    "damage": "Attack's damage",
    "accuracy": "Attack's accuracy",
}

Terms = Mapping[Term, tuple[int, Standing]]


@lru_cache(maxsize=256)
def _ratio(rate: str) -> tuple[int, int]:
    return Fraction(rate).as_integer_ratio()


# Ruling: rounding.
def scaled_down(value: int, rate: str) -> int:
    """Multiply by a rate, and round down."""
    numerator, denominator = _ratio(rate)
    return value * numerator // denominator


@lru_cache(maxsize=256)
def rate_in_words(rate: str) -> str:
    """Write what follows a multiplied number: " × 3", " ÷ 4", " × 3 ÷ 2" or nothing."""
    steps = zip("×÷", _ratio(rate), strict=True)
    return "".join(f" {sign} {number(by)}" for sign, by in steps if by != 1)


def term(stat: Stat) -> tuple[int, Standing]:
    return stat.value, stat.standing()


def values(numbers: Mapping[str, Stat]) -> dict[str, int]:
    return {key: stat.value for key, stat in numbers.items()}


def character_terms(stats: Mapping[str, Stat]) -> Terms:
    best = max((stats[key] for key in ("magic", "tech", "magitek", "normal")), key=lambda stat: stat.value)
    return {key: term(stats[key]) for key in TERM_NAMES if key in stats} | {"best": term(best)}


class Formula(Record):
    """(the sum of `of`) × `times`, rounded down, + `plus` + `flat`."""

    of: tuple[Term, ...] = ()
    times: Rate = "1"
    plus: tuple[Term, ...] = ()
    flat: Number = 0
    least: Number | None = None
    label: Name = ""
    unit: Name = ""

    @cached_property
    def terms(self) -> frozenset[Term]:
        return frozenset(self.of + self.plus)

    def title(self, key: str) -> str:
        return self.label or spaced(key).capitalize()

    def work_out(self, key: str, terms: Terms, times: str = "") -> Stat:
        stat, times = Stat(self.title(key), unit=self.unit), times or self.times
        if self.of:
            total, words = 0, []
            standing: Standing = "book"
            for name in self.of:
                value, its_standing = terms[name]
                total += value
                words.append(f"{TERM_NAMES[name]} {number(value)}")
                standing = standing if its_standing == "book" else its_standing
            stat.add(_product(words, times), scaled_down(total, times), standing)
        for name in self.plus:
            stat.add(TERM_NAMES[name], *terms[name])
        if self.flat:
            stat.add("Fixed", self.flat)
        if self.least is not None and stat.value < self.least:
            stat.become(f"At least {self.least}", self.least)
        return stat

    def __str__(self) -> str:
        if not self.terms:
            return number(self.flat) + self.unit
        product = [_product([TERM_NAMES[name] for name in self.of], self.times)] if self.of else []
        words = " + ".join(product + [TERM_NAMES[name] for name in self.plus])
        if self.flat:
            words += f" {'+' if self.flat > 0 else '−'} {number(abs(self.flat))}"
        return words if self.least is None else f"{words}, at least {self.least}"


class Improvement(Record):
    copies: int
    times: Rate


class ModuleFormula(Formula):
    stacks: bool = True
    """Whether each copy of the module adds the number again."""
    improves: Improvement | None = None
    from_copies: int = 1
    most_agi: int | None = None
    """It applies only to an attack this fast."""

    def applies(self, copies: int, agi: int) -> bool:
        return copies >= self.from_copies and (self.most_agi is None or agi <= self.most_agi)

    # Ruling: repeated-modules.
    def for_copies(self, key: str, terms: Terms, copies: int) -> Stat:
        improved = self.improves.times if self.improves and copies >= self.improves.copies else ""
        stat = self.work_out(key, terms, improved)
        return stat.become(f"{copies} copies", stat.value * copies) if self.stacks and copies > 1 else stat

    def __str__(self) -> str:
        words = super().__str__()
        if self.improves:
            better = _product([TERM_NAMES[name] for name in self.of], self.improves.times)
            words += f"; with {self.improves.copies} copies, {better}"
        return words if self.from_copies == 1 else f"{words}, with {self.from_copies} copies"


def _product(words: list[str], times: str) -> str:
    total, rate = " + ".join(words), rate_in_words(times)
    return f"({total}){rate}" if rate and len(words) > 1 else total + rate
