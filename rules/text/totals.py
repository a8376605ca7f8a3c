"""Checks the totals that a sheet states against the rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.sheet import Sheet
from rules.text.lines import Line
from rules.text.records import Field
from rules.wording import number, signed


class StatedTotal(NamedTuple):
    line: Line
    key: str
    value: int
    attack: str | None = None


def given_stat(field: Field, key: str) -> str:
    return field.hint.gives.format(key.replace("-", "_"))


def disagreements(stated_totals: Iterable[StatedTotal], sheet: Sheet, attack_names: dict[str, str]) -> Iterator[str]:
    for line, key, value, attack in stated_totals:
        stats = sheet.stats
        if attack is not None:
            stats = sheet.attacks[attack].stats if attack in sheet.attacks else {}
        stat, shown = stats.get(key), number
        if attack is None and (pool := sheet.pools.get(key)):
            # A pool that doesn't start full is often noted at its start.
            label, right = f"maximum {pool.label}", [pool.maximum.value, pool.start]
        elif stat:
            label = stat.label if attack is None else f"{stat.label} for {attack_names[attack]}"
            right, shown = [stat.value], signed if stat.signed else number
        elif attack is None and (budget := sheet.budgets.get(key)):
            label, right = budget.label, [budget.total, budget.spent, budget.left]
        else:
            yield f"Line {line.number}: the rules give no total to check {number(value)} against, so it is left out."
            continue
        if value not in right:
            yield f"Line {line.number}: by the rules, {label} is {shown(right[0])}, not {shown(value)}."
