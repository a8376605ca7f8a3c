"""Power dice against Toughness dice, and the odds of that."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import Annotated

from pydantic import Field

from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL, check_dice, pool_totals
from rules.documents import Document
from rules.fields import Count, Model, Number
from rules.odds import AttackOdds, Calculator, Outcome
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.sheet.gear import FACES

Pool = Annotated[int, Field(ge=0, le=MAX_POOL)]
MOST_CHARGES = 3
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
    charges: Annotated[int, Field(ge=1, le=MOST_CHARGES)] = 1
    """Sure Shot multiplies the attack's total by these."""
    luck: bool = False
    """The defender has one 6 rolled again."""
    dice: list[Number] | None = Field(None, title="Attack dice")
    """If you have rolled them: 6, 2, 2."""
    defense_dice: list[Number] | None = Field(None, title="Defence dice")


def margin(attack: AttackQuestion, dice: Sequence[int], defense_dice: Sequence[int]) -> int:
    return (sum(dice) + attack.attack_bonus) * attack.charges - sum(defense_dice) - attack.defense_bonus


def critical_damage(attack: AttackQuestion, dice: Sequence[int]) -> int:
    return sum(face for face in dice if face > FACES - attack.critical)


def resolve(attack: AttackQuestion, dice: Sequence[int], defense_dice: Sequence[int]) -> Outcome:
    won_by = margin(attack, dice, defense_dice)
    return Outcome(hit=True, damage=won_by + critical_damage(attack, dice)) if won_by > 0 else MISS


def outcomes(attack: AttackQuestion, *, with_criticals: bool = True) -> Counter[Outcome]:
    """How many of all the rolls of both pools give each outcome. Without criticals, those that have one are misses."""
    rolls = (_lucky_rolls if attack.luck else _attack_rolls)(attack.power, attack.critical)
    # For each total, less the defender's bonus: the ways to each force, which is that and the critical dice.
    forces: dict[int, Counter[int]] = defaultdict(Counter)
    for (dice_total, critical_sum), ways in rolls.items():
        total = (dice_total + attack.attack_bonus) * attack.charges - attack.defense_bonus
        if with_criticals or not critical_sum:
            forces[total][total + critical_sum] += ways
    totals = sorted(forces)
    # Going down the defence totals, the attack rolls that win only ever grow in number.
    winning: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    for defense, defense_ways in sorted(pool_totals(attack.toughness).items(), reverse=True):
        checkpoint()
        while totals and totals[-1] > defense:
            winning.update(forces[totals.pop()])
        for force, ways in winning.items():
            hits[force - defense] += ways * defense_ways
    misses = Counter({MISS: rolls.total() * FACES**attack.toughness - hits.total()})
    return misses + Counter({Outcome(True, damage): ways for damage, ways in hits.items()})


def shortfalls(attack: AttackQuestion) -> Counter[int]:
    """How many of the rolls leave the defence ahead by each amount. A tie or a hit is 0."""
    ahead: Counter[int] = Counter()
    for (total, _), ways in (_lucky_rolls if attack.luck else _attack_rolls)(attack.power, 1).items():
        checkpoint()
        for defense, defense_ways in pool_totals(attack.toughness).items():
            ahead[max(-margin(attack, [total], [defense]), 0)] += ways * defense_ways
    return ahead


def _attack_rolls(power: int, critical: int, faces: int = FACES) -> Counter[tuple[int, int]]:
    """The ways to each total and sum of critical dice, where the top `critical` faces are critical."""
    plain_faces = faces - critical
    rolls: Counter[tuple[int, int]] = Counter()
    for criticals in range(power + 1):
        for above_plain, critical_ways in pool_totals(criticals, critical).items():
            critical_sum, placed = above_plain + criticals * plain_faces, comb(power, criticals) * critical_ways
            for plain_sum, plain_ways in pool_totals(power - criticals, plain_faces).items():
                rolls[plain_sum + critical_sum, critical_sum] += placed * plain_ways
    return rolls


def _lucky_rolls(power: int, critical: int) -> Counter[tuple[int, int]]:
    """Counted over one more die, which takes the place of a 6 if there is one."""
    sixless, fresh_die = _attack_rolls(power, critical - 1, FACES - 1), _attack_rolls(1, critical)
    rolls = Counter({roll: ways * FACES for roll, ways in sixless.items()})
    for (total, critical_sum), ways in (_attack_rolls(power, critical) - sixless).items():
        for face, critical_face in fresh_die:
            rolls[total - FACES + face, critical_sum - FACES + critical_face] += ways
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
