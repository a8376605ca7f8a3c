"""Exact rounding. Rules call these by name, so that each rounding can be checked against the book."""

from fractions import Fraction


def round_down(value: Fraction) -> int:
    """Round towards minus infinity: −2.5 becomes −3."""
    return value.numerator // value.denominator


def round_up(value: Fraction) -> int:
    """Round towards plus infinity: −2.5 becomes −2."""
    return -(-value.numerator // value.denominator)


def round_half_up(value: Fraction) -> int:
    """Round to the nearest whole number, and a half upwards: 2.5 becomes 3 and −2.5 becomes −2."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def percent_of(percent: int, amount: int) -> Fraction:
    return Fraction(percent * amount, 100)
