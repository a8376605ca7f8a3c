"""Power dice against Toughness dice, and the odds of that."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import Annotated

from pydantic import Field

from rules.dice import MAX_POOL, check_dice, pool_totals
from rules.documents import Document
from rules.fields import Count, Model, Number
from rules.odds import AttackOdds, Calculator, Outcome
from rules.saluna.catalog_types import SalunaRules
from rules.saluna.equipment import FACES

Pool = Annotated[int, Field(ge=0, le=MAX_POOL)]
MISS = Outcome(hit=False, damage=0)


class AttackQuestion(Model):
    power: Pool
    """The attacker's dice."""
    toughness: Pool
    """The defender's dice."""
    critical: Annotated[int, Field(ge=1, le=FACES)] = 1
    """With 2, a 5 is critical as well as a 6."""
    attack_bonus: Count = 0
    """Added to the total, as by Potency."""
    defense_bonus: Count = Field(0, title="Defence bonus")
    """Added to the total, as by Steelskin."""
    dice: list[Number] | None = Field(None, title="Attack dice")
    """If you have rolled them: 6, 2, 2."""
    defense_dice: list[Number] | None = Field(None, title="Defence dice")


def resolve(attack: AttackQuestion, dice: Sequence[int], defense_dice: Sequence[int]) -> Outcome:
    margin = sum(dice) + attack.attack_bonus - sum(defense_dice) - attack.defense_bonus
    critical_damage = sum(face for face in dice if face > FACES - attack.critical)
    return Outcome(hit=True, damage=margin + critical_damage) if margin > 0 else MISS


def outcomes(attack: AttackQuestion) -> Counter[Outcome]:
    """How many of all the rolls of both pools give each outcome."""
    rolls, edge = _attack_rolls(attack.power, attack.critical), attack.attack_bonus - attack.defense_bonus
    totals = sorted(rolls)
    # Going down the defence totals, the attack rolls that win only ever grow in number.
    winning: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    for defense, defense_ways in sorted(pool_totals(attack.toughness).items(), reverse=True):
        while totals and totals[-1] + edge > defense:
            winning.update(rolls[totals.pop()])
        for force, ways in winning.items():
            hits[force + edge - defense] += ways * defense_ways
    misses = Counter({MISS: FACES ** (attack.power + attack.toughness) - hits.total()})
    return misses + Counter({Outcome(True, damage): ways for damage, ways in hits.items()})


def _attack_rolls(power: int, critical: int) -> dict[int, Counter[int]]:
    """For each total, the ways to each force: the total, with the critical dice counted twice."""
    plain_faces = FACES - critical
    rolls: dict[int, Counter[int]] = defaultdict(Counter)
    for criticals in range(power + 1):
        for above_plain, critical_ways in pool_totals(criticals, critical).items():
            critical_sum, placed = above_plain + criticals * plain_faces, comb(power, criticals) * critical_ways
            for plain_sum, plain_ways in pool_totals(power - criticals, plain_faces).items():
                rolls[plain_sum + critical_sum][plain_sum + 2 * critical_sum] += placed * plain_ways
    return rolls


def attack_odds(attack: AttackQuestion, _rules: SalunaRules) -> Document:
    result = None
    if attack.dice is not None or attack.defense_dice is not None:
        dice, defense_dice = attack.dice or [], attack.defense_dice or []
        check_dice("dice", dice, attack.power, FACES)
        check_dice("defense_dice", defense_dice, attack.toughness, FACES)
        result = resolve(attack, dice, defense_dice)
    return AttackOdds(outcomes(attack), result).document()


ATTACK = Calculator(
    "attack",
    "Attack",
    "The chance that Power beats Toughness, and the damage with its critical dice.",
    AttackQuestion,
    attack_odds,
    example={"power": 4, "toughness": 3, "critical": 1},
)
