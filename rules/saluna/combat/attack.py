"""Power dice against Toughness dice: the roll, and its exact odds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import comb
from typing import Annotated, Any

from pydantic import Field

from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL, pool_totals
from rules.dice_pools import SIDES, DiceCount
from rules.fields import Count, Model
from rules.odds import AttackOdds, Outcome
from rules.play.actors import Actor, Scene
from rules.saluna.combat.damage import damage_taken_by, fell, hurt
from rules.saluna.combat.defence import can_bash, shield_bash
from rules.saluna.combat.effects import roll_percent
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH, MOST_CHARGES
from rules.wording import number

MISS = Outcome(hit=False, damage=0)


class AttackPools(Model):
    power: DiceCount
    """The attacker's dice."""
    toughness: DiceCount
    """The defender's dice."""
    critical: Annotated[int, Field(ge=1, le=SIDES)] = 1
    """With 2, a 5 is critical as well as a 6."""
    attack_bonus: Count = 0
    """Added to the total, as by Potency."""
    defense_bonus: Count = Field(0, title="Defence bonus")
    """Added to the total, as by Steelskin."""
    charges: Annotated[int, Field(ge=1, le=MOST_CHARGES)] = 1
    """Sure Shot multiplies the attack's total by these."""
    luck: bool = False
    """The defender has one 6 rolled again."""


# Book: Encounters.
def margin(attack: AttackPools, dice: Sequence[int], defense_dice: Sequence[int]) -> int:
    return (sum(dice) + attack.attack_bonus) * attack.charges - sum(defense_dice) - attack.defense_bonus


# Book: Encounters.
def critical_damage(attack: AttackPools, dice: Sequence[int]) -> int:
    return sum(face for face in dice if face > SIDES - attack.critical)


def resolve(attack: AttackPools, dice: Sequence[int], defense_dice: Sequence[int]) -> Outcome:
    won_by = margin(attack, dice, defense_dice)
    return Outcome(hit=True, damage=won_by + critical_damage(attack, dice)) if won_by > 0 else MISS


def outcomes(attack: AttackPools, *, with_criticals: bool = True) -> Counter[Outcome]:
    """Count the rolls of both pools that give each outcome. Without criticals, a roll that has one is a miss."""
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
    misses = Counter({MISS: rolls.total() * SIDES**attack.toughness - hits.total()})
    return misses + Counter({Outcome(True, damage): ways for damage, ways in hits.items()})


def shortfalls(attack: AttackPools) -> Counter[int]:
    """Count the rolls that leave the defence ahead by each amount. A tie or a hit is 0."""
    ahead: Counter[int] = Counter()
    for (total, _), ways in (_lucky_rolls if attack.luck else _attack_rolls)(attack.power, 1).items():
        checkpoint()
        for defense, defense_ways in pool_totals(attack.toughness).items():
            ahead[max(-margin(attack, [total], [defense]), 0)] += ways * defense_ways
    return ahead


def _attack_rolls(power: int, critical: int, faces: int = SIDES) -> Counter[tuple[int, int]]:
    """Count the ways to each total and sum of critical dice, where the top `critical` faces are critical."""
    plain_faces = faces - critical
    rolls: Counter[tuple[int, int]] = Counter()
    for criticals in range(power + 1):
        for above_plain, critical_ways in pool_totals(criticals, critical).items():
            critical_sum, placed = above_plain + criticals * plain_faces, comb(power, criticals) * critical_ways
            for plain_sum, plain_ways in pool_totals(power - criticals, plain_faces).items():
                rolls[plain_sum + critical_sum, critical_sum] += placed * plain_ways
    return rolls


# Book: Merfaer Race Bonuses.
def _lucky_rolls(power: int, critical: int) -> Counter[tuple[int, int]]:
    """Count the rolls with one more die, which takes the place of a 6 if there is one."""
    sixless, fresh_die = _attack_rolls(power, critical - 1, SIDES - 1), _attack_rolls(1, critical)
    rolls = Counter({roll: ways * SIDES for roll, ways in sixless.items()})
    for (total, critical_sum), ways in (_attack_rolls(power, critical) - sixless).items():
        for face, critical_face in fresh_die:
            rolls[total - SIDES + face, critical_sum - SIDES + critical_face] += ways
    return rolls


@dataclass(frozen=True)
class AttackRoll:
    """One roll of an attack against one defence. Either side may be only numbers that were typed in."""

    pools: AttackPools
    miss_percent: int = 0
    """The attacker's chance to miss anyway, as when Blind."""
    evade_percent: int = 0
    """The defender's chance to evade anyway, as with Blink."""
    element: str | None = None
    weak: bool = False
    """Whatever their statuses, the defender is weak to its element."""
    by_weapon: bool = True
    enchanted: bool = False
    harmless: bool = False
    """A hit deals no damage, as with Perimeter Break."""
    bashable: bool = True
    """The attacker is near enough for a Shield Bash."""

    def ways(self, defender: Fighter | None = None) -> Counter[Outcome]:
        """Count the ways to each outcome. With a defender, their weaknesses and immunities count."""
        rolled, lands = outcomes(self.pools), (100 - self.miss_percent) * (100 - self.evade_percent)
        if lands == 100**2 and not self.weak and defender is None:
            return rolled
        extras = range(1, SIDES + 1) if self.weak or (defender and defender.is_weak_to(self.element)) else [0]
        taken, shrugged_off = damage_taken_by(defender, self.element), defender and self._is_shrugged_off(defender)
        hits: Counter[Outcome] = Counter()
        wounding = rolled
        if defender and self.by_weapon and defender.is_fragile:
            wounding = outcomes(self.pools, with_criticals=False)
            hits[Outcome(True, defender.held(HEALTH))] = (wounding[MISS] - rolled[MISS]) * lands * len(extras)
        for ((hit, damage), ways), extra in product(wounding.items(), extras):
            if hit:
                hits[Outcome(hit, 0 if shrugged_off else taken(damage + extra))] += ways * lands
        return hits + Counter({MISS: rolled.total() * 100**2 * len(extras) - hits.total()})

    def strike(
        self, scene: Scene, attacker: Actor[Any] | None, defender: Actor[Any] | None, rules: SalunaRules
    ) -> Outcome:
        """Roll it and deal its damage. Whichever of the two is acting rolls first."""
        pools = self.pools
        if defender is scene.actor:
            defense = scene.dice.roll(pools.toughness, SIDES, "Defence")
            dice = scene.dice.theirs.roll(pools.power, SIDES, "Their attack")
        else:
            dice = scene.dice.roll(pools.power, SIDES, "Attack")
            defense = scene.dice.theirs.roll(pools.toughness, SIDES, "Their defence")
        if SIDES in dice and pools.luck:
            dice = [*sorted(dice)[:-1], scene.dice.total(1, SIDES, "Luck: a 6 again")]
        won_by, defended = margin(pools, dice, defense), sum(defense) + pools.defense_bonus
        scene.say(f"{number(defended + won_by)} against {number(defended)}.", numbers_of=(attacker, defender))
        if won_by <= 0:
            if won_by and self.bashable and defender and can_bash(Fighter(defender, rules)):
                shield_bash(scene, attacker, -won_by, rules)
            return MISS
        if roll_percent(scene, self.miss_percent, "Blind misses") or roll_percent(
            scene, self.evade_percent, "Blink evades"
        ):
            scene.say("It finds only air.")
            return MISS
        damage = 0 if self.harmless else self._wound(scene, defender, won_by, critical_damage(pools, dice), rules)
        return Outcome(hit=True, damage=damage)

    # Ruling: umbrian-weapons.
    def _is_shrugged_off(self, defender: Fighter) -> bool:
        return self.by_weapon and not self.enchanted and bool(defender.forbidden_by("ordinary_weapons"))

    def _wound(self, scene: Scene, victim: Actor[Any] | None, won_by: int, critical: int, rules: SalunaRules) -> int:
        if critical:
            scene.say(f"Critical dice add {number(critical)}.")
        defender = Fighter.now(victim, rules) if victim else None
        if victim and defender and critical and self.by_weapon and defender.is_fragile:
            scene.say("The mask breaks.")
            health = victim.pools[HEALTH]
            fell(scene, victim, rules)
            return health
        if defender and self._is_shrugged_off(defender):
            scene.say("An ordinary weapon does no harm.")
            return 0
        damage = won_by + critical
        if self.weak or (defender and defender.is_weak_to(self.element)):
            damage += scene.dice.total(1, SIDES, "Weakness")
        return hurt(scene, victim, damage, rules, self.element)


def odds_of(attack_rolls: Sequence[AttackRoll], defender: Fighter | None = None) -> AttackOdds | None:
    """Give the chance that any roll hits and the damage of all together, or None if there are too many dice."""
    attack_dice, defense_dice = (
        sum(roll.pools.power for roll in attack_rolls),
        max(roll.pools.toughness for roll in attack_rolls),
    )
    if max(attack_dice, defense_dice) > MAX_POOL:
        return None
    together = attack_rolls[0].ways(defender)
    for roll in attack_rolls[1:]:
        before, further, together = together, roll.ways(defender), Counter()
        for (hit, damage), ways in before.items():
            checkpoint()
            for outcome, further_ways in further.items():
                together[Outcome(hit or outcome.hit, damage + outcome.damage)] += ways * further_ways
    return AttackOdds(together)
