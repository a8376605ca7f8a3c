"""Rolling a pool with the dice that Unlucky and Luck have rolled again, and counting the ways that it can fall."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

from rules.checkpoints import checkpoint
from rules.dice import pool_totals
from rules.dice_pools import SIDES
from rules.play.actors import Actor, Scene
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import train
from rules.saluna.house_rules import SalunaRules

UNLUCKY = "unlucky"

Rolls = Counter[tuple[int, int]]
"""The ways to each total and sum of critical dice."""


class Rerolls(NamedTuple):
    one: bool = False
    """The roller's Unlucky has a 1 rolled again."""
    top: bool = False
    """Then their opponent's Luck has a die on its highest face rolled again."""

    @classmethod
    def of(cls, roller: Fighter | None, *, luck: bool = False) -> "Rerolls":
        return cls(roller is not None and roller.knows(UNLUCKY), luck)


NO_REROLLS = Rerolls()


def roll_pool(
    scene: Scene,
    roller: Actor[Any] | None,
    rules: SalunaRules,
    count: int,
    label: str = "",
    *,
    luck: bool = False,
    sides: int = SIDES,
) -> list[int]:
    return rerolled(scene, roller, rules, scene.dice_of(roller).roll(count, sides, label), luck=luck, sides=sides)


# Book: Unlucky.
# Book: Merfaer Race Bonuses.
# Ruling: rerolls.
def rerolled(
    scene: Scene, roller: Actor[Any] | None, rules: SalunaRules, faces: Sequence[int], *, luck: bool, sides: int = SIDES
) -> list[int]:
    faces = list(faces)
    if 1 in faces and roller and Fighter(roller.combatant, rules).knows(UNLUCKY):
        face = faces[faces.index(1)] = scene.dice_of(roller).total(1, sides, "Unlucky: a 1 again")
        if face > 1:
            train(scene, roller, rules.catalog.abilities[UNLUCKY], rules)
    if luck and sides in faces:
        faces[faces.index(sides)] = roll_for_luck(scene, roller)
    return faces


def roll_for_luck(scene: Scene, roller: Actor[Any] | None) -> int:
    return scene.dice_of(roller).total(1, SIDES, "Luck: a 6 again")


def roll_percent(scene: Scene, percent: int, label: str) -> bool:
    return percent >= 100 or (percent > 0 and scene.dice.total(1, 100, f"{label} on {percent} or less") <= percent)


class MissChance(NamedTuple):
    """The percentages that something which would hit misses after all."""

    blind: int = 0
    blink: int = 0

    @property
    def lands(self) -> int:
        """Give the ways out of 10,000 that it still hits."""
        return (100 - self.blind) * (100 - self.blink)

    # Ruling: blink.
    def roll(self, scene: Scene) -> bool:
        misses = roll_percent(scene, self.blind, "Blind misses") or roll_percent(scene, self.blink, "Blink evades")
        if misses:
            scene.say("It finds only air.")
        return misses


NEVER_MISSES = MissChance()


def rolls_of(count: int, critical: int, rerolls: Rerolls, sides: int = SIDES) -> Rolls:
    """Count the rolls, where the top `critical` faces are critical. Each reroll counts as a die, used or not."""

    def between(low: int, high: int) -> Rolls:
        return _rolls_between(count, low, high, sides - critical)

    def replaced(rolls: Rolls, face: int, low: int, high: int) -> Rolls:
        lost = face if face > sides - critical else 0
        found: Rolls = Counter()
        for fresh, fresh_critical in _rolls_between(1, low, high, sides - critical):
            checkpoint()
            for (total, critical_sum), ways in rolls.items():
                found[total - face + fresh, critical_sum - lost + fresh_critical] += ways
        return found

    def unchanged(rolls: Rolls) -> Rolls:
        return Counter({roll: ways * sides for roll, ways in rolls.items()})

    if rerolls == NO_REROLLS:
        return between(1, sides)
    without_top = between(1, sides - 1)
    with_top = between(1, sides) - without_top
    if rerolls.one:
        neither = between(2, sides - 1)
        only_top, only_one = between(2, sides) - neither, without_top - neither
        without_top = unchanged(neither) + replaced(only_one, 1, 1, sides - 1)
        with_top = (
            unchanged(only_top) + replaced(with_top - only_top, 1, 1, sides) + replaced(only_one, 1, sides, sides)
        )
    return unchanged(without_top) + replaced(with_top, sides, 1, sides) if rerolls.top else without_top + with_top


def _rolls_between(count: int, low: int, high: int, highest_plain: int) -> Rolls:
    """Count the rolls in which every die shows from `low` to `high`."""
    first_critical = max(highest_plain + 1, low)
    plain_faces, critical_faces = max(min(high, highest_plain) - low + 1, 0), max(high - first_critical + 1, 0)
    rolls: Rolls = Counter()
    for criticals in range(count + 1 if critical_faces else 1):
        for above, critical_ways in pool_totals(criticals, critical_faces).items():
            critical_sum, placed = above + criticals * (first_critical - 1), comb(count, criticals) * critical_ways
            least = critical_sum + (count - criticals) * (low - 1)
            for plain_sum, plain_ways in pool_totals(count - criticals, plain_faces).items():
                rolls[least + plain_sum, critical_sum] += placed * plain_ways
    return rolls


@lru_cache(maxsize=512)
def totals_of(count: int, rerolls: Rerolls = NO_REROLLS, sides: int = SIDES) -> Mapping[int, int]:
    """Count the ways to each total."""
    return {total: ways for (total, _), ways in sorted(rolls_of(count, 0, rerolls, sides).items())}


@lru_cache(maxsize=4096)
def chance_of_at_most(total: int, count: int, rerolls: Rerolls = NO_REROLLS) -> Fraction:
    totals = totals_of(count, rerolls)
    return Fraction(sum(ways for rolled, ways in totals.items() if rolled <= total), sum(totals.values()))


def chances_of(count: int, rerolls: Rerolls = NO_REROLLS, bonus: int = 0, sides: int = SIDES) -> dict[int, Fraction]:
    totals = totals_of(count, rerolls, sides)
    every = sum(totals.values())
    return {total + bonus: Fraction(ways, every) for total, ways in totals.items()}
