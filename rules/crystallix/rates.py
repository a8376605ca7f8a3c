"""Exact multipliers, written as a GM would: 3, "1/4" or "2.5"."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from rules.wording import number

RATE = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}|/[1-9][0-9]{0,3})?")


def _as_text(rate: Any) -> str:
    if not RATE.fullmatch(str(rate)):
        raise ValueError("Write a rate such as 10, 1/4 or 2.5.")
    return str(rate)


Rate = Annotated[str, BeforeValidator(_as_text)]


@lru_cache(maxsize=256)
def _ratio(rate: str) -> tuple[int, int]:
    return Fraction(rate).as_integer_ratio()


def scaled_down(value: int, rate: str) -> int:
    """The value at that rate, rounded down."""
    numerator, denominator = _ratio(rate)
    return value * numerator // denominator


@lru_cache(maxsize=256)
def rate_in_words(rate: str) -> str:
    """What follows the thing multiplied: " × 3", " ÷ 4", " × 3 ÷ 2" or nothing."""
    steps = zip("×÷", _ratio(rate), strict=True)
    return "".join(f" {sign} {number(by)}" for sign, by in steps if by != 1)
