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
    return divide_half_up(value.numerator, value.denominator)


def divide_half_up(above: int, below: int) -> int:
    """Divide by a positive number and round as `round_half_up` does, without the cost of making a Fraction."""
    return (2 * above + below) // (2 * below)


def percent_of(percent: int, amount: int) -> Fraction:
    return Fraction(percent * amount, 100)
