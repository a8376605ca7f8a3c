"""The catalog's descriptions, for a reader who doesn't know its abbreviations yet."""

import re

IN_FULL = {
    "HP": "hit points",
    "AGI": "agility points",
    "EXP": "experience",
    "d100": "a 100-sided die",
    "d3": "a 3-sided die",
}
ABBREVIATION = re.compile(rf"\b({'|'.join(IN_FULL)})\b")


def spelt_out(text: str) -> str:
    """Add what each abbreviation means, where it first appears."""
    meanings = dict(IN_FULL)
    return ABBREVIATION.sub(
        lambda found: f"{found[0]} ({words})" if (words := meanings.pop(found[0], "")) else found[0], text
    )
