"""An attack against a defense, and its exact odds. The combat chapter is lost, so it is Saluna's."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL, pool_totals
from rules.dice_pools import SIDES, DicePool
from rules.play.actions import Odds


# Ruling: attacks.
class Clash(NamedTuple):
    attack: DicePool
    defense: DicePool
    critical: int
    """How many times each 6 counts."""
    extra_damage: int = 0

    def damage(self, margin: int, sixes: int) -> int:
        """Work out the damage before armor. The margin has counted each 6 once already."""
        return max(margin + sixes * SIDES * (self.critical - 1) + self.extra_damage, 0) if margin > 0 else 0

    def margin(self, faces: Sequence[int], defense_faces: Sequence[int]) -> int:
        return sum(faces) + self.attack.bonus - sum(defense_faces) - self.defense.bonus


@lru_cache(maxsize=64)
def clash_odds(clash: Clash, negated: int) -> Odds | None:
    dice, defense = clash.attack.base, clash.defense
    if max(dice, defense.base) > MAX_POOL:
        return None
    ways: Counter[int] = Counter()
    hits = 0
    for sixes in range(dice + 1):
        checkpoint()
        margins: Counter[int] = Counter()
        lead = sixes * SIDES + clash.attack.bonus - defense.bonus
        for rest, rest_ways in pool_totals(dice - sixes, SIDES - 1).items():
            for theirs, their_ways in pool_totals(defense.base, SIDES).items():
                margins[lead + rest - theirs] += rest_ways * their_ways
        for margin, count in margins.items():
            ways[max(clash.damage(margin, sixes) - negated, 0)] += count * comb(dice, sixes)
            hits += count * comb(dice, sixes) if margin > 0 else 0
    total = SIDES ** (dice + defense.base)
    distribution = {damage: Fraction(ways[damage], total) for damage in sorted(ways)}
    mean = Fraction(sum(damage * count for damage, count in ways.items()), total)
    return Odds(Fraction(hits, total), mean, distribution, "to hit")
