"""Power dice against Toughness dice: the roll, and its exact odds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.dice_pools import SIDES
from rules.odds import AttackOdds, Outcome
from rules.play.actors import Actor, Scene
from rules.saluna.combat.damage import break_mask, damage_taken_by, hurt, resist
from rules.saluna.combat.defence import shield_bash
from rules.saluna.combat.dice import (
    NEVER_MISSES,
    NO_REROLLS,
    MissChance,
    Rerolls,
    rerolled,
    rolls_of,
    totals_of,
)
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.wording import number

MISS = Outcome(hit=False, damage=0)


class Clash(NamedTuple):
    """The attacker's dice against the defender's."""

    power: int
    toughness: int
    critical: int = 1
    attack_bonus: int = 0
    defense_bonus: int = 0
    charges: int = 1
    """Sure Shot multiplies the attack's total by these."""
    attack_rerolls: Rerolls = NO_REROLLS
    defense_rerolls: Rerolls = NO_REROLLS


# Book: Encounters.
def margin(attack: Clash, dice: Sequence[int], defense_dice: Sequence[int]) -> int:
    return (sum(dice) + attack.attack_bonus) * attack.charges - sum(defense_dice) - attack.defense_bonus


# Book: Encounters.
def critical_damage(attack: Clash, dice: Sequence[int]) -> int:
    return sum(face for face in dice if face > SIDES - attack.critical)


def resolve(attack: Clash, dice: Sequence[int], defense_dice: Sequence[int]) -> Outcome:
    won_by = margin(attack, dice, defense_dice)
    return Outcome(hit=True, damage=won_by + critical_damage(attack, dice)) if won_by > 0 else MISS


def outcomes(attack: Clash, *, with_criticals: bool = True) -> Counter[Outcome]:
    """Count the rolls of both pools that give each outcome. Without criticals, a roll that has one is a miss."""
    rolls = rolls_of(attack.power, attack.critical, attack.attack_rerolls)
    defenses = totals_of(attack.toughness, attack.defense_rerolls)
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
    for defense, defense_ways in sorted(defenses.items(), reverse=True):
        checkpoint()
        while totals and totals[-1] > defense:
            winning.update(forces[totals.pop()])
        for force, ways in winning.items():
            hits[force - defense] += ways * defense_ways
    misses = Counter({MISS: rolls.total() * sum(defenses.values()) - hits.total()})
    return misses + Counter({Outcome(True, damage): ways for damage, ways in hits.items()})


class Blow(NamedTuple):
    hit: bool
    damage: int = 0
    bashed: bool = False
    """A Shield Bash answered it."""


class AttackRoll(NamedTuple):
    """One roll of an attack against one defence. Either side may be only numbers that were typed in."""

    pools: Clash
    miss_chance: MissChance = NEVER_MISSES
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
        rolled, lands = outcomes(self.pools), self.miss_chance.lands
        if self.miss_chance == NEVER_MISSES and not self.weak and defender is None:
            return rolled
        extras = range(1, SIDES + 1) if self.finds_weakness(defender) else [0]
        taken, shrugged_off = damage_taken_by(defender, self.element), defender and self.is_shrugged_off(defender)
        hits: Counter[Outcome] = Counter()
        wounding = rolled
        if defender and self.can_break_mask(defender):
            wounding = outcomes(self.pools, with_criticals=False)
            hits[Outcome(True, defender.held(HEALTH))] = (wounding[MISS] - rolled[MISS]) * lands * len(extras)
        for ((hit, damage), ways), extra in product(wounding.items(), extras):
            if hit:
                hits[Outcome(hit, 0 if shrugged_off else taken(damage + extra))] += ways * lands
        return hits + Counter({MISS: rolled.total() * NEVER_MISSES.lands * len(extras) - hits.total()})

    def strike(
        self,
        scene: Scene,
        attacker: Actor[Any] | None,
        defender: Actor[Any] | None,
        rules: SalunaRules,
        cover: Actor[Any] | None = None,
    ) -> Blow:
        """Roll it and deal its damage. Whichever of the two is acting rolls first. A `cover` rolls for the defender."""
        pools, guard = self.pools, cover or defender
        if defender is scene.actor:
            defense = scene.dice.roll(pools.toughness, SIDES, "Defence")
            dice = scene.dice.theirs.roll(pools.power, SIDES, "Their attack")
        else:
            dice = scene.dice.roll(pools.power, SIDES, "Attack")
            defense = scene.dice.theirs.roll(pools.toughness, SIDES, "Their defence")
        dice = rerolled(scene, attacker, rules, dice, luck=pools.attack_rerolls.top)
        defense = rerolled(scene, guard, rules, defense, luck=pools.defense_rerolls.top)
        won_by, defended = margin(pools, dice, defense), sum(defense) + pools.defense_bonus
        scene.say(f"{number(defended + won_by)} against {number(defended)}.", numbers_of=(attacker, guard))
        if won_by <= 0:
            return Blow(
                False, bashed=won_by < 0 and self.bashable and shield_bash(scene, guard, attacker, -won_by, rules)
            )
        if self.miss_chance.roll(scene):
            return Blow(False)
        return Blow(
            True, 0 if self.harmless else self._wound(scene, defender, won_by, critical_damage(pools, dice), rules)
        )

    def finds_weakness(self, defender: Fighter | None) -> bool:
        return self.weak or (defender is not None and defender.is_weak_to(self.element))

    # Ruling: umbrian-weapons.
    def is_shrugged_off(self, defender: Fighter) -> bool:
        return self.by_weapon and not self.enchanted and bool(defender.forbidden_by("ordinary_weapons"))

    # Ruling: umbrian-weapons.
    def can_break_mask(self, defender: Fighter) -> bool:
        return (
            self.by_weapon and defender.is_fragile and resist(defender, defender.sheet[HEALTH], self.element).taken > 0
        )

    def _wound(self, scene: Scene, victim: Actor[Any] | None, won_by: int, critical: int, rules: SalunaRules) -> int:
        if critical:
            scene.say(f"Critical dice add {number(critical)}.")
        defender = Fighter.now(victim, rules) if victim else None
        if victim and defender and critical and self.can_break_mask(defender):
            return 0 if is_down(victim) else break_mask(scene, victim, rules)
        if defender and self.is_shrugged_off(defender):
            scene.say("An ordinary weapon does no harm.")
            return 0
        extra = scene.dice.total(1, SIDES, "Weakness") if self.finds_weakness(defender) else 0
        return hurt(scene, victim, won_by + critical + extra, rules, self.element)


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
