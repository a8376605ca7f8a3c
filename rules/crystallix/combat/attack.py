"""One attack roll against one defence: what each fall of the dice does, and the exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.checkpoints import checkpoint
from rules.crystallix.catalog.modifiers import TARGET_DEFENCES, DefenceKind
from rules.crystallix.combat.vehicles import Size, to_scale
from rules.modifiers import Modifiers
from rules.odds import AttackOdds, Outcome
from rules.play.rolling import Dice

SIDES = 100
D100 = range(1, SIDES + 1)
BLOCK_DIE = 75
TOP_HALF = 50


@dataclass(frozen=True, slots=True)
class AttackRoll:
    accuracy: int
    damage: int
    denies: frozenset[DefenceKind] = frozenset()
    extra_hits_in_top: tuple[int, ...] = ()
    roll_bonus: int = 0
    parry_chip_percent: int = 0
    opposed: bool = False
    """It is rolled against Magic, with no choice of defence and no chip damage."""
    resisted_by: int | None = None
    """This Magic opposes it, in place of the target's own."""
    in_melee: bool = False
    carries_status: bool = False
    fired_from: Size | None = None

    @property
    def blocks_needed(self) -> int:
        return 1 + len(self.extra_hits_in_top)

    def modified(self, modifiers: Modifiers) -> "AttackRoll":
        denied = {kind for stat, kind in TARGET_DEFENCES.items() if stat in modifiers}
        return replace(
            self,
            denies=self.denies | denied,
            roll_bonus=modifiers.value("roll", self.roll_bonus),
            parry_chip_percent=modifiers.value("parry_chip_percent", self.parry_chip_percent),
        )

    def scaled(self, *, at_vehicle: bool) -> "AttackRoll":
        if self.fired_from is None:
            return self
        damage, accuracy = to_scale(self.damage, self.accuracy, self.fired_from, at_vehicle=at_vehicle)
        return replace(self, damage=damage, accuracy=accuracy, fired_from=None)


class Defence(NamedTuple):
    """Whatever `blocks` leave of an attack is rolled against `rating`."""

    kind: Literal[DefenceKind, "resist", "none"]
    rating: int = 0
    blocks: int = 0
    warded: bool = False
    """Teiwaz stops a hit that carries a status."""
    hp_cost: int = 0
    """The HP that making this defence costs, as under Corrode."""
    uncanny: int = 0
    """A dodge on this roll or lower takes no chip damage."""


class RollResult(NamedTuple):
    hits: int
    damage: int
    roll: int = 0
    in_top_half: bool = False
    warded_off: bool = False
    margin: int = 0
    """How far the roll was above the highest that misses."""
    is_clean_miss: bool = False


# Book: Dice Rolls.
# Ruling: the-miss-line.
def miss_line(accuracy: int, defense: int) -> int:
    """Give the highest roll that misses."""
    return SIDES * defense // (accuracy + defense) if accuracy + defense else SIDES // 2


# Book: Stage 4: The Defense Phase.
def chip(damage: int, roll: int) -> int:
    return damage * roll // SIDES


# Ruling: timed-items.
def raised(roll: int, bonus: int) -> int:
    return min(max(roll + bonus, 1), SIDES)


def highest_miss(attack_roll: AttackRoll, defence: Defence) -> int:
    return 0 if defence.kind == "none" else miss_line(max(attack_roll.accuracy, 0), max(defence.rating, 0))


# Book: Stage 4: The Defense Phase.
# Ruling: multi-hits.
# Ruling: blocking-multi-hits.
def land(attack_roll: AttackRoll, defence: Defence, d100: int, d75: int) -> RollResult:
    """A die that the defence doesn't call for is ignored."""
    blocked = defence.blocks * chip(attack_roll.damage, d75)
    if defence.blocks >= attack_roll.blocks_needed:
        return RollResult(0, blocked)
    roll, line = raised(d100, attack_roll.roll_bonus), highest_miss(attack_roll, defence)
    if roll <= min(line, defence.uncanny):
        # Ruling: uncanny-dodge.
        return RollResult(0, blocked, roll, is_clean_miss=True)
    if roll <= line:
        chipped = 0 if defence.kind == "resist" else chip(attack_roll.damage, roll)
        if defence.kind == "parry":
            chipped += chipped * attack_roll.parry_chip_percent // 100
        return RollResult(0, blocked + chipped, roll)
    if defence.warded and attack_roll.carries_status:
        return RollResult(0, 0, roll, warded_off=True)

    def in_top(percent: int) -> bool:
        return roll > SIDES - (SIDES - line) * percent // 100

    unblocked = attack_roll.extra_hits_in_top[: len(attack_roll.extra_hits_in_top) - defence.blocks]
    hits = 1 + sum(map(in_top, unblocked))
    return RollResult(hits, blocked + hits * attack_roll.damage, roll, in_top(TOP_HALF), margin=roll - line)


def roll_attack(attack_roll: AttackRoll, defence: Defence, dice: Dice, d100: int | None = None) -> RollResult:
    """Give `d100` where the roll to hit is known already."""
    if d100 is None:
        d100 = dice.total(1, SIDES, "To hit") if defence.blocks < attack_roll.blocks_needed else 0
    return land(attack_roll, defence, d100, dice.total(1, BLOCK_DIE, "Chip") if defence.blocks else 0)


def expected_damage(accuracy: int, defense: int, damage: int, extra_hits_in_top: Sequence[int] = ()) -> Fraction:
    """Average a dodging target's loss over every roll, with chip damage and the further hits of Multi-Hits."""
    misses = miss_line(accuracy, defense)
    hits = sum((SIDES - misses) * percent // 100 for percent in (100, *extra_hits_in_top))
    return Fraction(hits * damage + sum(chip(damage, roll) for roll in D100[:misses]), SIDES)


def rough_odds(attack_roll: AttackRoll, defence: Defence) -> tuple[float, float, float]:
    """Estimate the chance of a hit, the damage of one, and the damage otherwise, to choose by."""
    blocked = defence.blocks * attack_roll.damage * (BLOCK_DIE + 1) / (2 * SIDES)
    if defence.blocks >= attack_roll.blocks_needed:
        return 0, 0, blocked
    line, extra = highest_miss(attack_roll, defence), attack_roll.extra_hits_in_top
    misses = min(max(line - attack_roll.roll_bonus, 0), SIDES) if line < SIDES else SIDES
    hits = 1 + sum(extra[: len(extra) - defence.blocks]) / 100
    chipped = 0 if defence.kind == "resist" else attack_roll.damage * (line - (misses - 1) / 2) / SIDES
    return 1 - misses / SIDES, blocked + hits * attack_roll.damage, blocked + chipped


def roll_odds(attack_roll: AttackRoll, defences: Sequence[Defence]) -> AttackOdds:
    """Work out the odds of any hit, and of all the HP lost, when the roll is made against each defence in turn."""
    ways = Counter({(False, 0, False): 1})
    for defence in defences:
        before, ways = ways, Counter()
        for (has_hit, lost, ward_is_spent), so_far in before.items():
            checkpoint()
            falls = _falls(attack_roll, defence._replace(warded=False) if ward_is_spent else defence)
            for (hit, damage, warded_off), count in falls.items():
                ways[has_hit or hit, lost + damage + defence.hp_cost, ward_is_spent or warded_off] += so_far * count
    outcomes: Counter[Outcome] = Counter()
    for (hit, damage, _), count in ways.items():
        outcomes[Outcome(hit, damage)] += count
    return AttackOdds(outcomes)


@lru_cache(maxsize=512)
def _falls(attack_roll: AttackRoll, defence: Defence) -> Mapping[tuple[bool, int, bool], int]:
    """Count the falls of the dice that give each result: whether it hits, its damage, and whether it is warded off."""
    d100s = D100 if defence.blocks < attack_roll.blocks_needed else (0,)
    d75s = range(1, BLOCK_DIE + 1) if defence.blocks else (0,)
    results = (land(attack_roll, defence, d100, d75) for d100 in d100s for d75 in d75s)
    return Counter((each.hits > 0, each.damage, each.warded_off) for each in results)
