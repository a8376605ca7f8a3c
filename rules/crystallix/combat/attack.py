"""One blow against one defense: what each fall of the dice does, and the exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.checkpoints import checkpoint
from rules.crystallix.catalog.effects import Defense
from rules.crystallix.combat.calculators import D100, SIDES, chip, miss_line
from rules.crystallix.combat.vehicles import Size, to_scale
from rules.odds import AttackOdds, Outcome
from rules.play.rolling import Dice

BLOCK_DIE = 75
TOP_HALF = 50


@dataclass(frozen=True, slots=True)
class Blow:
    accuracy: int
    damage: int
    denies: frozenset[Defense] = frozenset()
    extra_hits_in_top: tuple[int, ...] = ()
    roll_bonus: int = 0
    parry_chip_percent: int = 0
    opposed: bool = False
    """Rolled against Magic, with no choice of defense and no chip damage."""
    in_melee: bool = False
    carries_status: bool = False
    fired_from: Size | None = None

    @property
    def blocks_needed(self) -> int:
        return 1 + len(self.extra_hits_in_top)

    def scaled(self, *, at_vehicle: bool) -> "Blow":
        damage, accuracy = to_scale(self.damage, self.accuracy, self.fired_from, at_vehicle=at_vehicle)
        return replace(self, damage=damage, accuracy=accuracy, fired_from=None)


class Guard(NamedTuple):
    """Whatever `blocks` leave of a blow is rolled against `rating`."""

    kind: Literal[Defense, "resist", "none"]
    rating: int = 0
    blocks: int = 0
    warded: bool = False
    """By Teiwaz."""
    toll: int = 0
    """The HP that making this defense costs, under Corrode."""


class Landing(NamedTuple):
    hits: int
    damage: int
    roll: int = 0
    in_top_half: bool = False
    warded_off: bool = False


def raised(roll: int, bonus: int) -> int:
    return min(max(roll + bonus, 1), SIDES)


def highest_miss(blow: Blow, guard: Guard) -> int:
    return 0 if guard.kind == "none" else miss_line(max(blow.accuracy, 0), max(guard.rating, 0))


def land(blow: Blow, guard: Guard, d100: int, d75: int) -> Landing:
    """A die that the guard doesn't call for is ignored."""
    blocked = guard.blocks * chip(blow.damage, d75)
    if guard.blocks >= blow.blocks_needed:
        return Landing(0, blocked)
    roll, line = raised(d100, blow.roll_bonus), highest_miss(blow, guard)
    if roll <= line:
        chipped = 0 if guard.kind == "resist" else chip(blow.damage, roll)
        if guard.kind == "parry":
            chipped += chipped * blow.parry_chip_percent // 100
        return Landing(0, blocked + chipped, roll)
    if guard.warded and blow.carries_status:
        return Landing(0, 0, roll, warded_off=True)

    def in_top(percent: int) -> bool:
        return roll > SIDES - (SIDES - line) * percent // 100

    unblocked = blow.extra_hits_in_top[: len(blow.extra_hits_in_top) - guard.blocks]
    hits = 1 + sum(map(in_top, unblocked))
    return Landing(hits, blocked + hits * blow.damage, roll, in_top(TOP_HALF))


def roll_blow(blow: Blow, guard: Guard, dice: Dice) -> Landing:
    d100 = dice.total(1, SIDES, "To hit") if guard.blocks < blow.blocks_needed else 0
    return land(blow, guard, d100, dice.total(1, BLOCK_DIE, "Chip") if guard.blocks else 0)


def blow_odds(blow: Blow, guards: Sequence[Guard]) -> AttackOdds:
    """Of the blow made once against each guard in turn: any hit, and all the HP lost."""
    ways = Counter({(False, 0, False): 1})
    for guard in guards:
        before, ways = ways, Counter()
        for (has_hit, lost, ward_is_spent), so_far in before.items():
            checkpoint()
            falls = _falls(blow, guard._replace(warded=False) if ward_is_spent else guard)
            for (hit, damage, warded_off), count in falls.items():
                ways[has_hit or hit, lost + damage + guard.toll, ward_is_spent or warded_off] += so_far * count
    outcomes: Counter[Outcome] = Counter()
    for (hit, damage, _), count in ways.items():
        outcomes[Outcome(hit, damage)] += count
    return AttackOdds(outcomes)


@lru_cache(maxsize=512)
def _falls(blow: Blow, guard: Guard) -> Mapping[tuple[bool, int, bool], int]:
    """How many falls of the dice give each result: whether it hits, its damage, and whether it is warded off."""
    d100s = D100 if guard.blocks < blow.blocks_needed else (0,)
    d75s = range(1, BLOCK_DIE + 1) if guard.blocks else (0,)
    landings = (land(blow, guard, d100, d75) for d100 in d100s for d75 in d75s)
    return Counter((each.hits > 0, each.damage, each.warded_off) for each in landings)
