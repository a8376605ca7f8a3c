"""The effect of a spell, an item or a breath, as it reaches someone."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.arithmetic import round_down, round_up
from rules.chances import mean_of
from rules.checkpoints import checkpoint
from rules.dice import pool_totals
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect
from rules.saluna.combat.damage import damage_taken_by, hurt
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down, statuses_on
from rules.saluna.combat.statuses import apply_cure, give_status, usual_turns
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.wording import listed, number

RECIPIENTS = (Choice("self", "Yourself"), Choice("other", "Someone else"))
WEAKNESS = Prompt("weakness", "Weak to its element", "no", (Choice("no", "No"), Choice("yes", "Yes: one more die")))
# Past this highest total, only the average of a roll is worked out.
MOST_CHARTED = 500


def is_harmful(effect: Effect, rules: SalunaRules) -> bool:
    states = rules.catalog.all_statuses()
    hurts = effect.damage or effect.damage_by_mind or any(not states[key].good for key in effect.gives)
    return effect.targets == "enemies" or (bool(hurts) and effect.targets != "allies")


def effect_prompts(effect: Effect, *, harmful: bool) -> list[Prompt]:
    asks = [] if effect.targets == "self" else [Prompt("on", "On", "other" if harmful else "self", RECIPIENTS)]
    return [*asks, WEAKNESS] if effect.element else asks


def recipient(scene: Scene, answers: Answers) -> Actor[Any] | None:
    """Find who it is used on. None is someone without a sheet here, for whom the figures are only reported."""
    if "on" not in answers:
        return scene.actor
    return scene.target or (scene.actor if answers["on"] == "self" else None)


def roll_percent(scene: Scene, percent: int, label: str) -> bool:
    return percent >= 100 or (percent > 0 and scene.dice.total(1, 100, f"{label} on {percent} or less") <= percent)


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

    def odds(self, chances: Mapping[int, Fraction], defender: Fighter | None = None) -> Odds:
        """Work out the odds. `chances` has the chance of its arriving with each value of `times`."""
        checkpoint()
        element = self.effect.element
        if defender and not self.weak and defender.is_weak_to(element):
            return replace(self, weak=True).odds(chances, defender)
        taken = damage_taken_by(defender if self.hurts else None, element)
        chances = {times: chance * self.effect.percent / 100 for times, chance in chances.items()}
        works = sum(chances.values(), Fraction())
        if not self.rolled_dice[0]:
            return Odds(Fraction() if defender and self._is_warded_off(defender) else works, chance_of="to work")
        pools = [(*replace(self, times=times).rolled_dice, chance) for times, chance in chances.items()]
        distribution: defaultdict[int, Fraction] = defaultdict(Fraction)
        if all(count * sides <= MOST_CHARTED for count, sides, _ in pools):
            distribution[0] = 1 - works
            for count, sides, chance in pools:
                for total, ways in pool_totals(count, sides).items():
                    distribution[taken(total)] += chance * Fraction(ways, sides**count)
            mean = mean_of(distribution)
        else:
            mean = sum((chance * _mean_taken(count, sides, taken) for count, sides, chance in pools), Fraction())
        possible = {amount: chance for amount, chance in sorted(distribution.items()) if chance}
        return Odds(None if works == 1 else works, mean, possible, "to work", "damage" if self.hurts else "Health")

    def _is_warded_off(self, defender: Fighter) -> bool:
        gives = self.effect.gives.keys()
        return bool(gives and defender.forbidden_by("statuses")) and gives <= self.rules.catalog.statuses.keys()

    # Book: Status Effects.
    def as_spell(self, scene: Scene, victim: Actor[Any] | None) -> None:
        """Only a spell can be reflected, or be lost on a frog."""
        if victim and any(status.reflects for status in statuses_on(victim, self.rules)):
            scene.say(f"The spell bounces back to {scene.actor.character.name}.")
            end_statuses(scene, victim, self.rules.catalog, lambda status: status.reflects)
            victim = scene.actor
        if victim and Fighter.now(victim, self.rules).forbidden_by("magic"):
            scene.conclude("No effect: immune to magic", success=False)
        else:
            self.reach(scene, victim)

    def reach(self, scene: Scene, victim: Actor[Any] | None) -> None:
        effect = self.effect
        if victim and is_down(victim) != effect.revives:
            state = "not down" if effect.revives else "down"
            scene.conclude(f"No effect: {victim.character.name} is {state}", success=False)
            return
        if not roll_percent(scene, effect.percent, "It works"):
            scene.conclude("It doesn't take", success=False)
            return
        results: list[str] = []
        total = None
        if self.hurts:
            weak = self.weak or (victim is not None and Fighter.now(victim, self.rules).is_weak_to(effect.element))
            count, sides = replace(self, weak=weak).damage_dice
            rolled = scene.dice.total(count, sides, "Damage, with a die for the weakness" if weak else "Damage")
            total = hurt(scene, victim, rolled, self.rules, effect.element)
            results.append(" ".join(filter(None, (number(total), effect.element, "damage"))))
        felled = self.hurts and victim is not None and is_down(victim)
        if (effect.healing or effect.heals_points or effect.heals_share) and not felled:
            healed = self._healing(scene, victim)
            total = total if self.hurts else healed
            amount = self._share_in_words() if healed is None else number(healed)
            results.append(f"{'revives with' if effect.revives else 'heals'} {amount} Health")
        if victim:
            apply_cure(scene, victim, effect, self.rules.catalog)
        results += self._give(scene, victim)
        if not (results or effect.gives or effect.cures or effect.removes):
            results.append("left to the table")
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
            amount += scene.dice.total(effect.healing.count * self.times, effect.healing.sides, "Healing")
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
            turns = self.effect.turns or usual_turns(status, self.rules)
            # A longer count would make Doom milder.
            turns = turns and turns * (1 if status.ends_in else self.times)
            if (victim and is_down(victim)) or not roll_percent(scene, percent, status.name):
                continue
            if give_status(scene, victim, status, turns, self.rules, self.effect.strength * self.times):
                given.append(status.name)
        return given
