"""One blow, from either side: its odds, its dice, and what it does to those who are at the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.odds import AttackOdds, Outcome
from rules.options import Choice
from rules.play.actions import Prompt
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.combat.attack import MISS, AttackQuestion, critical_damage, margin, outcomes
from rules.saluna.combat.damage import damage_factor, fell, hurt, hurt_with_element, is_down, is_weak
from rules.saluna.combat.effects import comes_off
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.gear import FACES
from rules.saluna.sheet.pools import HEALTH
from rules.wording import number

COUNTER_ATTACK = "counter-attack"


def whether(stat: str, label: str, amount: int) -> Prompt:
    """Yes or no at the table, and with a target their own stat. Either way, the answer reads as a number."""
    return Prompt(stat, label, "0", (Choice("0", "No"), Choice(str(amount), "Yes")), target_stat=stat)


@dataclass(frozen=True)
class Blow:
    pools: AttackQuestion
    miss_percent: int = 0
    """The attacker's, from Blind."""
    evade_percent: int = 0
    """The defender's, from Blink."""
    element: str | None = None
    weak: bool = False
    """Whatever their statuses, the defender is weak to its element."""
    by_weapon: bool = True
    enchanted: bool = False
    harmless: bool = False
    """A hit deals no damage, as with Perimeter Break."""
    bashable: bool = True
    """The attacker is near enough for a Shield Bash."""

    def ways(self, guard: Fighter | None = None) -> Counter[Outcome]:
        """With the defender, their weaknesses and immunities count."""
        rolled, lands = outcomes(self.pools), (100 - self.miss_percent) * (100 - self.evade_percent)
        if lands == 100**2 and not self.weak and guard is None:
            return rolled
        extras = range(1, FACES + 1) if self.weak or (guard and guard.is_weak_to(self.element)) else [0]
        factor = (
            1 if guard is None else 0 if self._is_shrugged_off(guard) else damage_factor(guard.statuses, self.element)
        )
        hits: Counter[Outcome] = Counter()
        wounding = rolled
        if guard and self.by_weapon and guard.has_trait("fragility"):
            wounding = outcomes(self.pools, with_criticals=False)
            hits[Outcome(True, guard.held(HEALTH))] = (wounding[MISS] - rolled[MISS]) * lands * len(extras)
        for ((hit, damage), ways), extra in product(wounding.items(), extras):
            hits[Outcome(hit, (damage + extra) * factor)] += ways * lands * hit
        return hits + Counter({MISS: rolled.total() * 100**2 * len(extras) - hits.total()})

    def strike(
        self, scene: Scene, attacker: Actor[Any] | None, defender: Actor[Any] | None, rules: SalunaRules
    ) -> Outcome:
        """Whichever of the two is acting rolls first."""
        pools, guard = self.pools, Fighter(defender, rules) if defender else None
        if defender is scene.actor:
            defense = scene.dice.roll(pools.toughness, FACES, "Defence")
            dice = scene.dice.theirs.roll(pools.power, FACES, "Their attack")
        else:
            dice = scene.dice.roll(pools.power, FACES, "Attack")
            defense = scene.dice.theirs.roll(pools.toughness, FACES, "Their defence")
        if FACES in dice and pools.luck:
            dice = [*sorted(dice)[:-1], scene.dice.total(1, FACES, "Luck: a 6 again")]
        won_by, defended = margin(pools, dice, defense), sum(defense) + pools.defense_bonus
        scene.say(f"{number(defended + won_by)} against {number(defended)}.", numbers_of=(attacker, defender))
        if won_by <= 0:
            if won_by and self.bashable and guard and guard.can_bash:
                scene.say(f"Shield Bash deals {number(-won_by)} to the attacker, and shoves them back a space.")
                if attacker:
                    hurt(scene, attacker, -won_by, rules.catalog)
            return MISS
        if comes_off(scene, self.miss_percent, "Blind misses") or comes_off(scene, self.evade_percent, "Blink evades"):
            scene.say("It finds only air.")
            return MISS
        damage = 0 if self.harmless else self._wound(scene, defender, won_by, critical_damage(pools, dice), rules)
        return Outcome(hit=True, damage=damage)

    def _is_shrugged_off(self, guard: Fighter) -> bool:
        return self.by_weapon and not self.enchanted and guard.has_trait("normal-weapon-immunity")

    def _wound(self, scene: Scene, victim: Actor[Any] | None, won_by: int, critical: int, rules: SalunaRules) -> int:
        if critical:
            scene.say(f"Critical dice add {number(critical)}.")
        if victim and self.by_weapon:
            guard = Fighter(victim, rules)
            if critical and guard.has_trait("fragility"):
                scene.say("The mask breaks.")
                health = victim.pools[HEALTH]
                fell(scene, victim, rules.catalog)
                return health
            if self._is_shrugged_off(guard):
                scene.say("An ordinary weapon does no harm.")
                return 0
        weakness = scene.dice.total(self.weak or is_weak(victim, self.element, rules.catalog), FACES, "Weakness")
        return hurt_with_element(scene, victim, won_by + critical + weakness, self.element, rules.catalog)


def may_counter(defender: Actor[Any] | None, rules: SalunaRules) -> bool:
    return defender is not None and not is_down(defender) and Fighter(defender, rules).knows(COUNTER_ATTACK)


def offer_counter(scene: Scene, defender: Actor[Any] | None, rules: SalunaRules) -> None:
    """Outside an encounter, nothing says how far apart the two are."""
    if defender and may_counter(defender, rules):
        scene.say(f"{defender.character.name} may Counter Attack, if in melee range.")


def odds_of(blows: Sequence[Blow], guard: Fighter | None = None) -> AttackOdds | None:
    """That any hits, and the damage of all together. None where there are too many dice to work through."""
    attack_dice, defense_dice = sum(blow.pools.power for blow in blows), max(blow.pools.toughness for blow in blows)
    if max(attack_dice, defense_dice) > MAX_POOL:
        return None
    together = blows[0].ways(guard)
    for blow in blows[1:]:
        before, further, together = together, blow.ways(guard), Counter()
        for (hit, damage), ways in before.items():
            checkpoint()
            for outcome, further_ways in further.items():
                together[Outcome(hit or outcome.hit, damage + outcome.damage)] += ways * further_ways
    return AttackOdds(together)
