"""The effect of a spell, an item or a breath, as it reaches someone."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.arithmetic import round_up
from rules.checkpoints import checkpoint
from rules.dice import pool_totals
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect, Status
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.combat.damage import (
    damage_factor,
    hurt_with_element,
    inflict,
    is_down,
    is_weak,
    lift,
    statuses_on,
    usual_turns,
)
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.pools import HEALTH
from rules.wording import listed, number

RECIPIENTS = (Choice("self", "Yourself"), Choice("other", "Someone else"))
WEAKNESS = Prompt("weakness", "Weak to its element", "no", (Choice("no", "No"), Choice("yes", "Yes: one more die")))
# Past this highest total, only the average of a roll is worked out.
MOST_CHARTED = 500


def is_harmful(effect: Effect, rules: SalunaRules) -> bool:
    states = rules.catalog.states()
    hurts = effect.damage or effect.damage_by_mind or any(not states[key].good for key in effect.gives)
    return effect.targets == "enemies" or (bool(hurts) and effect.targets != "allies")


def effect_asks(effect: Effect, *, harmful: bool) -> list[Prompt]:
    asks = [] if effect.targets == "self" else [Prompt("on", "On", "other" if harmful else "self", RECIPIENTS)]
    return [*asks, WEAKNESS] if effect.element else asks


def recipient(scene: Scene, answers: Answers) -> Actor[Any] | None:
    """None is someone who isn't at this table, for whom the figures are only reported."""
    if "on" not in answers:
        return scene.actor
    return scene.target or (scene.actor if answers["on"] == "self" else None)


def comes_off(scene: Scene, percent: int, label: str) -> bool:
    return percent >= 100 or (percent > 0 and scene.dice.total(1, 100, f"{label} on {percent} or less") <= percent)


@dataclass(frozen=True)
class Delivery:
    effect: Effect
    rules: SalunaRules
    weak: bool = False
    """Whatever their statuses, the recipient is weak to its element."""
    mind: int = 0
    times: int = 1
    """2 with Ra-ify."""
    description: str = ""
    """For the table to go by, where the effect has no numbers."""

    @property
    def damage_dice(self) -> tuple[int, int]:
        """How many, and their sides."""
        damage = self.effect.damage
        if self.effect.damage_by_mind:
            return self.mind * self.times + self.weak, max(self.mind, 1)
        return (damage.count * self.times + self.weak, damage.sides) if damage else (0, 0)

    @property
    def hurts(self) -> bool:
        return self.damage_dice[0] > 0

    @property
    def rolled_dice(self) -> tuple[int, int]:
        """Those that the odds are of: the damage, or else the healing."""
        healing = self.effect.healing
        return (healing.count * self.times, healing.sides) if healing and not self.hurts else self.damage_dice

    @property
    def rolls(self) -> bool:
        return self.rolled_dice[0] > 0 or min((self.effect.percent, *self.effect.gives.values())) < 100

    def odds(self, chances: Mapping[int, Fraction], guard: Fighter | None = None) -> Odds:
        """`chances` are those of its arriving, by what it is then multiplied by. `guard` is its recipient."""
        checkpoint()
        element = self.effect.element
        if guard and not self.weak and guard.is_weak_to(element):
            return replace(self, weak=True).odds(chances, guard)
        factor = damage_factor(guard.statuses, element) if guard and self.hurts else 1
        chances = {times: chance * self.effect.percent / 100 for times, chance in chances.items()}
        works = sum(chances.values(), Fraction())
        if not self.rolled_dice[0]:
            return Odds(Fraction() if guard and self._is_warded_off(guard) else works, chance_of="to work")
        pools = [(*replace(self, times=times).rolled_dice, chance) for times, chance in chances.items()]
        mean = factor * sum((chance * count * (sides + 1) / 2 for count, sides, chance in pools), Fraction())
        distribution: defaultdict[int, Fraction] = defaultdict(Fraction)
        if all(count * sides <= MOST_CHARTED for count, sides, _ in pools):
            distribution[0] = 1 - works
            for count, sides, chance in pools:
                for total, ways in pool_totals(count, sides).items():
                    distribution[total * factor] += chance * Fraction(ways, sides**count)
        possible = {amount: chance for amount, chance in sorted(distribution.items()) if chance}
        return Odds(None if works == 1 else works, mean, possible, "to work", "damage" if self.hurts else "Health")

    def _is_warded_off(self, guard: Fighter) -> bool:
        gives = self.effect.gives.keys()
        warded = any(status.wards_statuses for status in guard.statuses)
        return warded and bool(gives) and gives <= self.rules.catalog.statuses.keys()

    def as_spell(self, scene: Scene, victim: Actor[Any] | None) -> None:
        """Only a spell can be reflected, or be lost on a frog."""
        catalog = self.rules.catalog
        if victim and any(status.reflects for status in statuses_on(victim, catalog)):
            scene.say(f"The spell bounces back to {scene.actor.character.name}.")
            lift(scene, victim, catalog, lambda status: status.reflects)
            victim = scene.actor
        if any(status.blocks == "magic" for status in statuses_on(victim, catalog)):
            scene.conclude("No effect: immune to magic", success=False)
        else:
            self.reach(scene, victim)

    def reach(self, scene: Scene, victim: Actor[Any] | None) -> None:
        effect, catalog = self.effect, self.rules.catalog
        if victim and is_down(victim) != effect.revives:
            scene.conclude(f"No effect: {victim.character.name} is {'not ' * effect.revives}down", success=False)
            return
        if not comes_off(scene, effect.percent, "It works"):
            scene.conclude("It doesn't take", success=False)
            return
        results: list[str] = []
        total = None
        if self.hurts:
            weak = self.weak or is_weak(victim, effect.element, catalog)
            count, sides = replace(self, weak=weak).damage_dice
            rolled = scene.dice.total(count, sides, "Damage, with a die for the weakness" if weak else "Damage")
            total = hurt_with_element(scene, victim, rolled, effect.element, catalog)
            results.append(" ".join(filter(None, (number(total), effect.element, "damage"))))
        felled = self.hurts and victim is not None and is_down(victim)
        if (effect.healing or effect.heals_points or effect.heals_share) and not felled:
            healed = self._healing(scene, victim)
            total = total if self.hurts else healed
            share = min((effect.heals_share or 0) * self.times, 1)
            amount = number(healed) if healed is not None else "full" if share == 1 else f"{share} of full"
            results.append(f"{'revives with' if effect.revives else 'heals'} {amount} Health")
        if victim:
            lift(scene, victim, catalog, self._ends)
        results += self._give(scene, victim)
        if not (results or effect.gives or effect.cures or effect.removes):
            results.append("left to the table")
            if self.description:
                scene.say(self.description[:200])
        result = listed(results) or ("cured" if effect.cures or effect.removes else "no effect")
        # A share of someone's Health gives the whole away.
        healed_by_share = [victim] if effect.heals_share else []
        scene.conclude(result[0].upper() + result[1:], True, total, numbers_of=healed_by_share, otherwise="It works")

    def _healing(self, scene: Scene, patient: Actor[Any] | None) -> int | None:
        """None for a share of a Health that isn't known here."""
        effect = self.effect
        amount = effect.heals_points * self.times
        if effect.healing:
            amount += scene.dice.total(effect.healing.count * self.times, effect.healing.sides, "Healing")
        if patient is None:
            return None if effect.heals_share else amount
        if effect.heals_share:
            amount += round_up(min(effect.heals_share * self.times, Fraction(1)) * patient.sheet[HEALTH])
        patient.change(HEALTH, amount)
        return amount

    def _ends(self, status: Status) -> bool:
        effect = self.effect
        cured = effect.cures == "all" or (effect.cures == "bad" and not status.good)
        named = status.key in effect.removes or (effect.revives and status.fells)
        return named or (cured and status.key in self.rules.catalog.statuses)

    def _give(self, scene: Scene, victim: Actor[Any] | None) -> list[str]:
        given = []
        for key, percent in self.effect.gives.items():
            status = self.rules.catalog.states()[key]
            turns = self.effect.turns or usual_turns(status, self.rules)
            # A longer count would make Doom milder.
            turns = turns and turns * (1 if status.ends_in else self.times)
            if (victim and is_down(victim)) or not comes_off(scene, percent, status.name):
                continue
            if inflict(scene, victim, status, turns, self.rules, self.effect.strength * self.times):
                given.append(status.name)
        return given
