"""The effect of a spell, an item or a breath, as it reaches someone."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.arithmetic import round_down, round_up
from rules.chances import mean_of
from rules.checkpoints import checkpoint
from rules.play.actions import Odds
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect, Status
from rules.saluna.combat.damage import damage_taken_by, hurt
from rules.saluna.combat.dice import NEVER_MISSES, NO_REROLLS, MissChance, Rerolls, chances_of, roll_percent, roll_pool
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down
from rules.saluna.combat.statuses import apply_cure, give_status, usual_turns
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.wording import listed, number

# Past this highest total, only the average of a roll is worked out.
MOST_CHARTED = 500


def is_harmful(effect: Effect, rules: SalunaRules) -> bool:
    states = rules.catalog.all_statuses()
    hurts = effect.damage or effect.damage_by_mind or any(not states[key].good for key in effect.gives)
    return effect.targets == "enemies" or (bool(hurts) and effect.targets != "allies")


def _mean_taken(count: int, sides: int, taken: Callable[[int], int]) -> Fraction:
    """Take the two totals nearest the average, which is exact unless a modifier caps or rounds."""
    middle = Fraction(count * (sides + 1), 2)
    return Fraction(taken(round_down(middle)) + taken(round_up(middle)), 2)


@dataclass(frozen=True)
class AppliedEffect:
    """An effect, with all that the caster and the recipient change about it."""

    effect: Effect
    rules: SalunaRules
    weak: bool = False
    """Whatever their statuses, the recipient is weak to its element."""
    mind: int = 0
    times: int = 1
    """What its numbers are multiplied by, which is 2 with Ra-ify."""
    description: str = ""
    """This is reported where the effect has no numbers."""
    miss_chance: MissChance = NEVER_MISSES
    rerolls: Rerolls = NO_REROLLS
    """These are for the dice of the scene's actor, who made it."""

    # Book: Elemental Affinity.
    @property
    def damage_dice(self) -> tuple[int, int]:
        """Give the number of dice and their sides."""
        damage, extra = self.effect.damage, 1 if self.weak else 0
        if self.effect.damage_by_mind:
            return self.mind * self.times + extra, max(self.mind, 1)
        return (damage.count * self.times + extra, damage.sides) if damage else (0, 0)

    @property
    def hurts(self) -> bool:
        return self.damage_dice[0] > 0

    @property
    def rolled_dice(self) -> tuple[int, int]:
        """Give the dice that the odds are about: the damage, or else the healing."""
        healing = self.effect.healing
        return (healing.count * self.times, healing.sides) if healing and not self.hurts else self.damage_dice

    @property
    def rolls(self) -> bool:
        return self.rolled_dice[0] > 0 or min((self.effect.percent, *self.effect.gives.values())) < 100

    def is_lost_on(self, victim: Fighter) -> str:
        """Say why it does nothing at all to someone, whether they stand or not."""
        if self.effect.targets == "machines" and not victim.is_machine:
            return "it works only on machines"
        forbids = victim.forbidden_by("revival") if self.effect.revives else ""
        return forbids and f"{forbids} keeps them down"

    def statuses_for(self, victim: Fighter | None) -> dict[str, int]:
        """Give the chance of each of its statuses that could take hold on someone."""
        if victim and victim.immune_by(self.effect.element):
            return {}
        warded = victim and victim.forbidden_by("statuses")
        return {
            key: each for key, each in self.effect.gives.items() if not (warded and key in self.rules.catalog.statuses)
        }

    def turns_of(self, status: Status) -> int | None:
        turns = self.effect.turns or usual_turns(status, self.rules)
        # A longer count would make Doom milder.
        return turns and turns * (1 if status.ends_in else self.times)

    def odds(self, chances: Mapping[int, Fraction], defender: Fighter | None = None) -> Odds:
        """Work out the odds. `chances` has the chance of its arriving with each value of `times`."""
        checkpoint()
        element = self.effect.element
        if defender and not self.weak and defender.is_weak_to(element):
            return replace(self, weak=True).odds(chances, defender)
        taken = damage_taken_by(defender if self.hurts else None, element)
        percent = 0 if defender and self.is_lost_on(defender) else self.effect.percent
        arrives = Fraction(percent * self.miss_chance.lands, 100 * NEVER_MISSES.lands)
        chances = {times: chance * arrives for times, chance in chances.items()}
        works = sum(chances.values(), Fraction())
        if not self.rolled_dice[0]:
            is_warded_off = self.effect.gives and not self.statuses_for(defender)
            return Odds(Fraction() if is_warded_off else works, chance_of="to work")
        pools = [(*replace(self, times=times).rolled_dice, chance) for times, chance in chances.items()]
        distribution: defaultdict[int, Fraction] = defaultdict(Fraction)
        if all(count * sides <= MOST_CHARTED for count, sides, _ in pools):
            distribution[0] = 1 - works
            for count, sides, chance in pools:
                for total, its_chance in chances_of(count, self.rerolls, sides=sides).items():
                    distribution[taken(total)] += chance * its_chance
            mean = mean_of(distribution)
        else:
            mean = sum((chance * _mean_taken(count, sides, taken) for count, sides, chance in pools), Fraction())
        possible = {amount: chance for amount, chance in sorted(distribution.items()) if chance}
        return Odds(None if works == 1 else works, mean, possible, "to work", "damage" if self.hurts else "Health")

    # Book: Status Effects.
    def as_spell(self, scene: Scene, victim: Actor[Any] | None) -> None:
        """Only a spell can be reflected, or be lost on a frog."""
        if self._misses(scene):
            return
        if victim and Fighter.now(victim, self.rules).reflects:
            scene.say(f"The spell bounces back to {scene.actor.character.name}.")
            end_statuses(scene, victim, self.rules.catalog, lambda status: status.reflects)
            victim = scene.actor
        if victim and Fighter.now(victim, self.rules).forbidden_by("magic"):
            scene.conclude("No effect: immune to magic", success=False)
        else:
            self._take_effect(scene, victim)

    def reach(self, scene: Scene, victim: Actor[Any] | None) -> None:
        if not self._misses(scene):
            self._take_effect(scene, victim)

    def _misses(self, scene: Scene) -> bool:
        if missed := self.miss_chance.roll(scene):
            scene.conclude("Missed", success=False)
        return missed

    def _roll(self, scene: Scene, count: int, sides: int, label: str) -> int:
        if self.rerolls.one:
            return sum(roll_pool(scene, scene.actor, self.rules, count, label, sides=sides))
        return scene.dice.total(count, sides, label)

    def _take_effect(self, scene: Scene, victim: Actor[Any] | None) -> None:
        effect, before = self.effect, Fighter.now(victim, self.rules) if victim else None
        if victim and is_down(victim) != effect.revives:
            state = "not down" if effect.revives else "down"
            scene.conclude(f"No effect: {victim.character.name} is {state}", success=False)
            return
        if before and (reason := self.is_lost_on(before)):
            scene.conclude(f"No effect: {reason}", success=False)
            return
        if not roll_percent(scene, effect.percent, "It works"):
            scene.conclude("It doesn't take", success=False)
            return
        results: list[str] = []
        total = None
        if self.hurts:
            weak = self.weak or (before is not None and before.is_weak_to(effect.element))
            count, sides = (self if weak == self.weak else replace(self, weak=weak)).damage_dice
            rolled = self._roll(scene, count, sides, "Damage, with a die for the weakness" if weak else "Damage")
            total = hurt(scene, victim, rolled, self.rules, effect.element)
            results.append(" ".join(filter(None, (number(total), effect.element, "damage"))))
        felled = self.hurts and victim is not None and is_down(victim)
        if effect.heals and not felled:
            healed = self._healing(scene, victim)
            total = total if self.hurts else healed
            amount = self._share_in_words() if healed is None else number(healed)
            results.append(f"{'revives with' if effect.revives else 'heals'} {amount} Health")
        # Ruling: immunity.
        if not (before and before.immune_by(effect.element)):
            if victim:
                apply_cure(scene, victim, effect, self.rules.catalog)
            results += self._give(scene, victim)
        if not (results or effect.gives or effect.cures or effect.removes):
            results.append("done")
            if self.description:
                scene.say(self.description[:200])
        result = listed(results) or ("cured" if effect.cures or effect.removes else "no effect")
        # A share of someone's Health gives the whole away.
        healed_by_share = [victim] if effect.heals_share else []
        scene.conclude(result[0].upper() + result[1:], True, total, numbers_of=healed_by_share, otherwise="It works")

    # Ruling: shares-of-health.
    def _healing(self, scene: Scene, patient: Actor[Any] | None) -> int | None:
        """Heal, and give the amount, or None for a share of a Health that isn't known here."""
        effect = self.effect
        amount = effect.heals_points * self.times
        if effect.healing:
            amount += self._roll(scene, effect.healing.count * self.times, effect.healing.sides, "Healing")
        if patient is None:
            return None if effect.heals_share else amount
        if effect.heals_share:
            amount += round_up(min(effect.heals_share * self.times, Fraction(1)) * patient.sheet[HEALTH])
        patient.change(HEALTH, amount)
        return amount

    def _share_in_words(self) -> str:
        share = min((self.effect.heals_share or 0) * self.times, 1)
        return "full" if share == 1 else f"{share} of full"

    # Ruling: ra-ify.
    def _give(self, scene: Scene, victim: Actor[Any] | None) -> list[str]:
        given = []
        for key, percent in self.effect.gives.items():
            status = self.rules.catalog.all_statuses()[key]
            if (victim and is_down(victim)) or not roll_percent(scene, percent, status.name):
                continue
            if give_status(scene, victim, status, self.turns_of(status), self.rules, self.effect.strength * self.times):
                given.append(status.name)
        return given
