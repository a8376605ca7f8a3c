"""An automatic caster's two steps: rolling Mind, which is worth its best spell on average, and then choosing one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rules.battle.battle_rules import Aid, Strike
from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.play.actions import Action, Answers, Intent
from rules.saluna.actions.prompts import miss_chance
from rules.saluna.actions.spells import Cast, RollMind, spells_for_weapon
from rules.saluna.combat.dice import NEVER_MISSES, totals_of
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter import estimates
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.encounter.estimates import Estimate, as_aids, as_strike
from rules.saluna.encounter.reach import EVERYONE, MAIN
from rules.saluna.sheet.pools import HEALTH

ROLL_MIND = Intent(action=RollMind.key)
TURNS_FOR_HEALTH = 6
"""To rank spells, all of someone's Health counts as this many turns."""
MOST_TOTALS = 8

AnswersFor = Callable[[Action], Answers]


class Option(NamedTuple):
    """A spell, as it would be if it got past any counter."""

    cast: Cast
    estimate: Estimate
    damage: float
    """This and `worth` are in turns, since there is no fight to weigh the spell in yet."""
    worth: float
    covers_side: bool


@lru_cache(maxsize=64)
def _totals(mind: int, bonus: int) -> Mapping[int, float]:
    """Give the chance of each Mind total, a few at a time where there are many."""
    ways = totals_of(min(mind, MAX_POOL))
    every, step, chances = sum(ways.values()), len(ways) // MOST_TOTALS + 1, defaultdict[int, float](float)
    for total, count in ways.items():
        chances[total - total % step + step // 2 + bonus] += count / every
    return chances


class SpellChoices:
    def __init__(self, user: Fighter, target: Fighter) -> None:
        self.user, self.target, self.casting = user, target, user.character.play.casting
        self.is_self, self.reach = user.id == target.id, max(user.sheet["casting_range"], 0)
        self.totals = _totals(user.dice("mind"), user.sheet["magic_bonus"])
        self.casts = user.can.remembered("casts", self._unrolled_casts)

    def _unrolled_casts(self) -> list[Cast]:
        """Make each spell as it is before Mind is rolled, so that every roll can share what is worked out for it."""
        casts = [Cast(self.user, each) for each in self.user.spells.values() if not each.automatic]
        for cast in casts:
            cast.casting = None
        return casts

    def strikes(self, answers_for: AnswersFor) -> Iterator[Strike]:
        if self.casting:
            yield from self._choosing(self.casting.total, self.casting.highest, answers_for)
            return
        parts, wide = [], 0.0
        answers: dict[str, Answers] = {}
        for total, chance in self.totals.items():
            if options := self._options(total, total, harmful=True):
                best = max(options, key=lambda each: each.worth * (2 if each.covers_side else 1))
                if best.cast.key not in answers:
                    answers[best.cast.key] = answers_for(best.cast)
                parts.append(best.estimate.scaled(chance * self._lands(best.cast, total, answers[best.cast.key])))
                wide += chance if best.covers_side else 0
        yield _rolling(parts, self.reach, EVERYONE if wide >= 0.5 else 1)
        if blow := self._blow(answers_for):
            best_at = ((self._on_weapon(total, blow), chance) for total, chance in self.totals.items())
            yield _rolling(
                [found[0][1].scaled(chance) for found, chance in best_at if found], self.user.sheet["range"], 1
            )

    def _choosing(self, total: int, highest: int, answers_for: AnswersFor) -> Iterator[Strike]:
        options = self._options(total, highest, harmful=True)
        for option in _best_few(options):
            lands = self._lands(option.cast, total, answers_for(option.cast))
            yield as_strike(Cast(self.user, option.cast.spell), option.estimate.scaled(lands), {})
        for double in (each for each in self.casts if each.effect.extra_spells and each.spell.number <= highest):
            for best in _best_few([each for each in options if each.cast.spell.number < double.spell.number])[:1]:
                one = best.estimate.scaled(self._lands(best.cast, total, answers_for(best.cast)))
                damage = dict(estimates.added(one.damage, one.damage))
                yield Strike(Intent(action=double.key), damage, best.cast.reach, {}, hinders=2 * one.hinders)
        if highest == total and (blow := self._blow(answers_for)):
            for key, both in self._on_weapon(total, blow):
                intent = Intent(action="attack", choices={"spell": key})
                yield Strike(intent, dict(both.damage), self.user.sheet["range"], {}, hinders=both.hinders)

    def aids(self) -> Iterator[Aid]:
        if self.casting:
            for option in self._options(self.casting.total, self.casting.highest, harmful=False):
                yield from as_aids(Cast(self.user, option.cast.spell), option.estimate, {})
            return
        healing = raising = boosts = 0.0
        for total, chance in self.totals.items():
            options = [(each.estimate, each.cast.effect.revives) for each in self._options(total, total, harmful=False)]
            healing += chance * max((each.healing for each, revives in options if not revives), default=0)
            raising += chance * max((each.healing for each, revives in options if revives), default=0)
            boosts += chance * max((each.boosts for each, revives in options if not revives), default=0)
        # One roll gives one spell, so these are weighed apart.
        if healing:
            yield Aid(ROLL_MIND, self.reach, MAIN, healing)
        if raising:
            yield Aid(ROLL_MIND, self.reach, MAIN, raising, revives=True, only_revives=True)
        if boosts:
            yield Aid(ROLL_MIND, self.reach, MAIN, boosts=boosts)

    def _options(self, total: int, highest: int, *, harmful: bool) -> list[Option]:
        """List the spells of a roll that would do anything. Rolls with the same automatic spells share the work."""
        checkpoint()
        target = self.target
        if target.forbidden_by("magic") or (target.reflects and not self.is_self):
            return []
        joined = sum(each.number <= total for each in self.user.can.automatic_spells)
        key = self.user.can, joined, harmful, self.is_self
        options = target.can.remembered(key, lambda: list(self._all_options(total, harmful=harmful)))
        return [each for each in options if each.cast.spell.number <= highest]

    def _all_options(self, total: int, *, harmful: bool) -> Iterator[Option]:
        for cast in self.casts:
            if cast.harmful == harmful and (self.is_self or cast.effect.targets != "self"):
                key = cast.key, cast.times(total), cast.mind if cast.effect.damage_by_mind else 0
                estimate, damage, worth = self.target.can.remembered(key, partial(self._weighed, cast, total))
                if worth:
                    yield Option(cast, estimate, damage, worth, cast.covers_side(total))

    def _weighed(self, cast: Cast, total: int) -> tuple[Estimate, float, float]:
        estimate, health = estimates.of_effect(cast.applied({}, total), self.target), max(self.target.sheet[HEALTH], 1)
        damage = TURNS_FOR_HEALTH * sum(min(amount, health) * chance for amount, chance in estimate.damage) / health
        return (
            estimate,
            damage,
            damage + TURNS_FOR_HEALTH * estimate.healing / health + estimate.hinders + estimate.boosts,
        )

    def _lands(self, cast: Cast, total: int, answers: Answers) -> float:
        uncountered = float(cast.chance_to_land(total, answers, self.target))
        return uncountered * miss_chance(self.user, answers).lands / NEVER_MISSES.lands

    def _blow(self, answers_for: AnswersFor) -> tuple[estimates.Damage, float] | None:
        """Estimate the plain attack that Blue Arts would put a spell on, and its chance to hit."""
        if not spells_for_weapon(self.user, MAX_POOL) or (self.casting and self.casting.targets):
            return None
        attack = EncounterAttack(self.user)
        rolls = attack.attack_rolls(answers_for(attack), self.target)
        return (
            None if attack.weapon_obstacle() else (estimates.of_blows(rolls, self.target), estimates.hit_chance(rolls))
        )

    def _on_weapon(self, total: int, blow: tuple[estimates.Damage, float]) -> list[tuple[str, Estimate]]:
        """Give the best hostile spell that Blue Arts could add to the blow, with both together."""
        spells, (damage, hits) = spells_for_weapon(self.user, total), blow
        options = [each for each in self._options(total, total, harmful=True) if each.cast.spell.key in spells]
        riding = ((each.cast.spell.key, each.estimate.scaled(hits)) for each in _best_few(options)[:1])
        return [(key, Estimate(estimates.added(damage, each.damage), each.hinders)) for key, each in riding]


def _best_few(options: Sequence[Option]) -> list[Option]:
    """Keep the best spell, the most damaging, the best for a side, and the best that can't be countered."""
    for_side = [each for each in options if each.covers_side]
    sure = [each for each in options if not each.cast.can_be_countered]
    best = [max(some, key=lambda each: each.worth) for some in (options, for_side, sure) if some]
    most_damaging = [max(options, key=lambda each: each.damage)] if options else []
    return list({each.cast.key: each for each in (*best, *most_damaging)}.values())


def _rolling(parts: Sequence[Estimate], reach: int, most_targets: int) -> Strike:
    damage = dict(estimates.gathered(each for part in parts for each in part.damage))
    return Strike(
        ROLL_MIND, damage, reach, MAIN, hinders=sum(part.hinders for part in parts), most_targets=most_targets
    )
