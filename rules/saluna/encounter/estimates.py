"""What an attack or an effect would do, in a few floats, for automatic turns to choose by.

The numbers come from the same dice and immunities as the real roll. Only the tactic reads them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from rules.battle.battle_rules import Aid, Strike
from rules.dice import pool_totals
from rules.dice_pools import SIDES
from rules.play.actions import Action, Intent
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.spells import Cast
from rules.saluna.catalog.effects import Status
from rules.saluna.combat.attack import AttackRoll, Clash, outcomes
from rules.saluna.combat.damage import damage_taken_by
from rules.saluna.combat.dice import NEVER_MISSES, NO_REROLLS
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.reach import aim_of
from rules.saluna.sheet.pools import HEALTH

Damage = Sequence[tuple[int, float]]
"""Amounts above 0, each with its chance. What is left over is the chance of no damage."""

MOST_AMOUNTS = 5
MOST_COUNTED_DICE = 14
"""With more dice than this, a roll is taken to be bell-shaped."""
BELL = ((-1.4, 0.2), (-0.53, 0.2), (0, 0.2), (0.53, 0.2), (1.4, 0.2))
"""The middle of each fifth of a bell curve, in standard deviations."""
USUAL_TURNS = 3
"""A status with no end, or a longer one, counts as lasting this long."""
HELPLESS_SHARE = 0.3
"""One who can't act is rated at this share of their strength, so freeing them is worth that much more."""
TURNS_LEFT = 1.5
"""A status that someone already has counts as having this long to go."""


class Estimate(NamedTuple):
    damage: Damage = ()
    hinders: float = 0
    healing: float = 0
    boosts: float = 0

    def scaled(self, chance: float) -> "Estimate":
        damage = [(amount, chance * each) for amount, each in self.damage]
        return Estimate(damage, chance * self.hinders, chance * self.healing, chance * self.boosts)


def as_strike(action: Action, estimate: Estimate, costs: Mapping[str, int]) -> Strike:
    aim = aim_of(action, {})
    assert aim
    intent, damage = Intent(action=action.key), dict(estimate.damage)
    return Strike(intent, damage, aim.reach, costs, hinders=estimate.hinders, most_targets=aim.most_targets)


def as_aids(
    action: Cast | ApplyItem, estimate: Estimate, costs: Mapping[str, int], uses: int | None = None
) -> Iterator[Aid]:
    """Make an aid of an action, if it would help at all."""
    aim, revives = aim_of(action, {}), action.effect.revives
    if aim and (estimate.healing or estimate.boosts):
        intent = Intent(action=action.key)
        yield Aid(intent, aim.reach, costs, estimate.healing, revives, revives, estimate.boosts, uses, aim.most_targets)


def mean(damage: Damage) -> float:
    return sum(amount * chance for amount, chance in damage)


def chance_of(damage: Damage) -> float:
    return sum(chance for _, chance in damage)


def gathered(parts: Iterable[tuple[int, float]]) -> Damage:
    """Add up the chances of each amount, and merge neighbours until only a few amounts are left."""
    chances: defaultdict[int, float] = defaultdict(float)
    for amount, chance in parts:
        if amount > 0 and chance > 0:
            chances[amount] += chance
    damage = sorted(chances.items())
    if len(damage) <= MOST_AMOUNTS:
        return damage
    share, so_far = chance_of(damage) / MOST_AMOUNTS, 0.0
    groups: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for amount, chance in damage:
        groups[int((so_far + chance / 2) / share)].append((amount, chance))
        so_far += chance
    return [(round(mean(group) / chance_of(group)), chance_of(group)) for group in groups.values()]


def added(first: Damage, second: Damage) -> Damage:
    if not (first and second):
        return first or second
    one, other = ([(0, 1 - chance_of(each)), *each] for each in (first, second))
    return gathered((amount + more, chance * its_chance) for amount, chance in one for more, its_chance in other)


@lru_cache(maxsize=256)
def _rolled(count: int, sides: int) -> Damage:
    if count > MOST_COUNTED_DICE:
        middle, spread = count * (sides + 1) / 2, sqrt(count * (sides**2 - 1) / 12)
        return [(round(middle + step * spread), chance) for step, chance in BELL]
    return gathered((total, ways / sides**count) for total, ways in pool_totals(count, sides).items())


@lru_cache(maxsize=4096)
def _won(clash: Clash) -> Damage:
    """Estimate the damage of one blow, before anything that its target has."""
    if clash.power + clash.toughness > MOST_COUNTED_DICE:
        die, variance = (SIDES + 1) / 2, (SIDES**2 - 1) / 12
        middle = (die * clash.power + clash.attack_bonus) * clash.charges - die * clash.toughness - clash.defense_bonus
        spread = sqrt(variance * (clash.power * clash.charges**2 + clash.toughness))
        criticals = clash.power * sum(range(SIDES - clash.critical + 1, SIDES + 1)) / SIDES
        margins = [(middle + step * spread, chance) for step, chance in (*BELL, (2.5, 0.01))]
        return gathered((round(won_by + criticals), 0.99 * chance) for won_by, chance in margins if won_by > 0)
    ways = outcomes(clash)
    every = ways.total()
    return gathered((outcome.damage, count / every) for outcome, count in ways.items())


def _plain(clash: Clash) -> Clash:
    """Count each die that is rolled again as a point on its total, which is much quicker to work out."""
    attack, defense = (rerolls.one - rerolls.top for rerolls in (clash.attack_rerolls, clash.defense_rerolls))
    bonuses = clash.attack_bonus + attack, clash.defense_bonus + defense
    return Clash(clash.power, clash.toughness, clash.critical, *bonuses, clash.charges, NO_REROLLS, NO_REROLLS)


def hit_chance(rolls: Sequence[AttackRoll]) -> float:
    misses = 1.0
    for roll in rolls:
        misses *= 1 - chance_of(_won(_plain(roll.pools))) * roll.miss_chance.lands / NEVER_MISSES.lands
    return 1 - misses


def of_blows(rolls: Sequence[AttackRoll], defender: Fighter) -> Damage:
    first, health = rolls[0], defender.sheet[HEALTH]
    taken, extra = damage_taken_by(defender, first.element), SIDES // 2 if first.finds_weakness(defender) else 0
    lands, shrugged_off = first.miss_chance.lands / NEVER_MISSES.lands, first.is_shrugged_off(defender)
    total: Damage = ()
    for roll in rolls:
        won = _won(_plain(roll.pools))
        breaks = 1 - (1 - roll.pools.critical / SIDES) ** roll.pools.power if roll.can_break_mask(defender) else 0
        wounds = [(taken(amount + extra), lands * (1 - breaks) * chance) for amount, chance in won if not shrugged_off]
        total = added(total, gathered([*wounds, (health, lands * breaks * chance_of(won))]))
    return total


def shortfall(rolls: Sequence[AttackRoll]) -> float:
    """Estimate how far the blows fall short in all, which is what a Shield Bash deals."""
    clashes = (_plain(roll.pools) for roll in rolls)
    reversed_clashes = (
        Clash(each.toughness, each.power * each.charges, 0, each.defense_bonus, each.attack_bonus * each.charges)
        for each in clashes
    )
    return sum(mean(_won(each)) for each in reversed_clashes)


def worth_of(status: Status, bearer: Fighter) -> float:
    """Give the share of each turn that a status gives or costs its bearer."""
    return status.worth[bool(bearer.spells)] / 100


def of_effect(applied: AppliedEffect, target: Fighter) -> Estimate:
    """Estimate an effect that reaches its target."""
    effect, health = applied.effect, target.sheet[HEALTH]
    if applied.is_lost_on(target):
        return Estimate()
    damage: Damage = ()
    if applied.hurts:
        count, sides = applied.damage_dice
        taken = damage_taken_by(target, effect.element)
        rolled = _rolled(count + target.is_weak_to(effect.element), sides)
        damage = gathered((taken(amount), chance) for amount, chance in rolled)
    hinders, boosts = 0.0, _cured(applied, target)
    healing = applied.times * (effect.heals_points + float(effect.heals_share or 0) * health)
    healing += applied.times * effect.healing.count * (effect.healing.sides + 1) / 2 if effect.healing else 0
    held = {each.key for each in target.statuses}
    for key, percent in applied.statuses_for(target).items():
        status = target.catalog.all_statuses()[key]
        if key in held:
            continue
        chance, turns = percent / 100, min(applied.turns_of(status) or USUAL_TURNS, USUAL_TURNS + applied.times - 1)
        worth = chance * turns * worth_of(status, target) * min(effect.strength * applied.times, status.most_levels, 2)
        if status.good:
            boosts += worth
            healing += chance * turns * (status.heals_each_turn.sides + 1) / 2 if status.heals_each_turn else 0
            continue
        hinders += worth if target.can_act or not target.statuses else 0
        # Its bearer has usually lost some Health already.
        wasting = 0 if status.loses_each_turn is None else 0.6 * (1 - float(1 - status.loses_each_turn) ** turns)
        lost = health if status.fells else damage_taken_by(target)(round(wasting * health))
        damage = added(damage, gathered([(lost, chance)]))
    return Estimate(damage, hinders, healing, boosts).scaled(effect.percent / 100)


def _cured(applied: AppliedEffect, target: Fighter) -> float:
    """Give the turns that an ally would gain, less any that they would lose, from the statuses that it ends."""
    effect, gained = applied.effect, 0.0
    for status in target.statuses:
        cured = status.key in target.catalog.statuses and (effect.cures == "all" or (effect.cures and not status.good))
        if cured or status.key in effect.removes:
            worth = TURNS_LEFT * (worth_of(status, target) + float(status.loses_each_turn or 0))
            gained += -worth if status.good else worth
    return max(gained, 0) / (1 if target.can_act else HELPLESS_SHARE)
