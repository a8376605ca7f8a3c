"""Finishes a Systopia character."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TypeVar

from rules.catalog import Entry, Item
from rules.documents import Document
from rules.fields import MAX_COUNT, next_order, unused_key
from rules.gear import belongings
from rules.sheet import Sheet
from rules.suggesting.suggester import NO_GAIN, Candidate, Trial
from rules.systopia.builder.attack_wording import spelt_out
from rules.systopia.builder.search import Search
from rules.systopia.builder.sparring import STYLES
from rules.systopia.builder.suggested_attacks import SuggestedAttacks
from rules.systopia.catalog.types import TIERS, Ability
from rules.systopia.character import AbilityChoice, SystopiaCharacter
from rules.systopia.sheet.abilities import ability_cost, highest_rank
from rules.systopia.sheet.gear import GEAR_BONUSES
from rules.systopia.sheet.skills import most_ranks
from rules.systopia.sheet.stats import LEAST_STAT, MOST_STAT, stat_cost
from rules.wording import listed, signed, times

EntryT = TypeVar("EntryT", bound=Entry)

MOST_ENTRIES = 60
"""Only this many of a section are tried, however much homebrew there is."""
MOST_ITEMS, MOST_OF_AN_ITEM = 10, 3
UNWANTED_NOTES = ("default_restriction", "no_effect", "ask_gm")
STAT_REASONS = {
    "strength": "Strength makes close-range blows hit harder and more often.",
    "endurance": "Endurance gives more hit points, and Defense, which comes off every hit that you take.",
    "agility": "Agility makes you harder to hit, lets you act sooner, and aims your shots.",
    "mental": "Mental powers spells, and gives skill points and the smash points that pay for special moves.",
}
# The book ties no skill to a stat. This is only so that skills suit their owner.
SKILLS_BY_STAT = {
    "strength": ("climb", "intimidate", "jump", "repair", "ride"),
    "endurance": ("concentration", "survival", "listen", "balance"),
    "agility": ("tumble", "escape-artist", "hide", "move-silently", "pilot", "sleight-of-hand", "spot"),
    "mental": ("bluff", "computer-use", "diplomacy", "disable-device", "disguise", "search", "sense-motive"),
}
# Ruling: super-bonuses.
SUPER_BONUSES = {
    "hp": ("Hard to kill", 50),
    "sp": ("Deep reserves", 20),
    "evasion": ("Sixth sense", 1),
    "defense": ("Thick hide", 2),
    "initiative": ("First off the mark", 5),
}


class SystopiaSuggester(Search):
    @cached_property
    def attacks(self) -> SuggestedAttacks:
        return SuggestedAttacks(self)

    def finish(self) -> None:
        # On a ready sheet a rise in Mental brings no skill points until the next level.
        if self.is_ready:
            self._spend_skill_points()
        self.attacks.add_missing()
        # Stats and attacks each depend on the other, so some power points wait for the designs.
        self.spend(partial(self._stat_offers, keeping=self.left("power_points") // 3))
        self._spend_ability_points()
        self.attacks.design()
        self.spend(self._stat_offers)
        while self.choose(self._stats(lambda value: value + 1)):
            pass
        if self.leave == "npc":
            self._grant_super_bonuses()
        if not self.is_ready:
            self._spend_skill_points()
        if self.leave != "points":
            self._buy_gear()

    def uses(self) -> Iterator[Candidate]:
        left = self.left("power_points")

        def furthest(value: int) -> int:
            within = [each for each in range(value + 1, MOST_STAT + 1) if stat_cost(each) - stat_cost(value) <= left]
            return max(within, key=lambda each: (each % 2 == 0, each), default=value)

        yield from self._stats(furthest, arrow=True)
        yield from self.attacks.uses()
        for skill in self._skills_by_liking()[:3]:
            yield from self._more_ranks(skill, most_ranks(self.now.sheet["level"]))
        yield from self._ability_offers(whole=True)

    def trial(self, patch: Document, base: Trial[SystopiaCharacter] | None = None) -> Trial[SystopiaCharacter] | None:
        """Also refuse a patch that adds a note of warning, or any once the work allowed has been done."""
        base = base or self.now
        self.work_left -= self._size
        trial = super().trial(patch, base) if self.work_left >= 0 else None
        return None if trial is None or _warnings(trial.sheet) - _warnings(base.sheet) else trial

    def _gains(self, trial: Trial[SystopiaCharacter]) -> dict[str, float]:
        """Leave each stat's own damage out of the reasons, which would give the same figure twice."""
        return {key: gain for key, gain in super()._gains(trial).items() if key not in STYLES}

    @cached_property
    def _size(self) -> int:
        character = self.given.character
        strikes = sum(min(max(each.benefits.get("flurry", 0), 0), 10) for each in character.build.attacks.values())
        entries = len(character.gear) + len(character.build.super_bonuses) + len(character.build.abilities)
        attacks = len(character.build.attacks)
        # The tactic compares every attack with every other.
        return 15 + attacks + attacks**2 // 400 + (strikes + entries) // 4

    def _shortlist(self, entries: Iterable[EntryT]) -> list[EntryT]:
        """List the entries that can be had, those that this seed likes best first."""
        current = (each for each in entries if each.key not in self.ruleset.retired)
        return sorted(current, key=lambda each: -self.taste(each.key))[:MOST_ENTRIES]

    def _stat_offers(self, keeping: int = 0) -> Iterator[Candidate]:
        # A mod rises at each even number.
        step = 4 if self.left("power_points") - keeping > 60 else 2
        return self._stats(lambda value: value + step - value % 2, keeping=keeping)

    def _stats(self, raised: Callable[[int], int], *, keeping: int = 0, arrow: bool = False) -> Iterator[Candidate]:
        for key, value in self.now.character.build.stats:
            new = min(raised(max(value, LEAST_STAT - 1)), MOST_STAT)
            cost = stat_cost(new) - stat_cost(value)
            if new > value and cost <= max(self.left("power_points") - keeping, 0):
                name = f"{self.ruleset.catalog.stats[key].name} {f'{value} → ' if arrow else ''}{new}"
                yield Candidate(f"build.stats.{key}", name, {"build": {"stats": {key: new}}}, STAT_REASONS[key], cost)

    @cached_property
    def _abilities(self) -> list[Ability]:
        """List the abilities that need no word from a GM, and that trade nothing away."""
        abilities = self.ruleset.catalog.abilities.values()
        return self._shortlist(each for each in abilities if not {"weakness", "foe"} & set(each.choices))

    def _rank(self, ability: Ability) -> int:
        return max(self.now.character.build.abilities.get(ability.key, 0), 0)

    def _spend_ability_points(self) -> None:
        for ability in self._abilities:
            if self._rank(ability) and self._choices(ability):
                self.take(self._ability(ability, self._rank(ability)))
            # What more move points are worth only shows once the attacks are designed.
            if any(each.stat == "move_points" for each in ability.modifiers):
                more = min(
                    self.attacks.room_for_move_points(), self.random.randint(0, self.left("ability_points") // 4)
                )
                if more > 0 and (rank := min(self._rank(ability) + more, TIERS)) > self._rank(ability):
                    self.take(self._ability(ability, rank), measuring=False)
        self.spend(self._ability_offers)
        # The rest do nothing against these foes. Each is taken as far as it goes, those of use in a fight first.
        rest = sorted(
            self._abilities, key=lambda each: (each.applied == "judgement", not self._rank(each), not each.applied)
        )
        for most in (TIERS, TIERS + 3, MAX_COUNT):
            for ability in rest:
                self._take_ranks(ability, min(most, highest_rank(ability)))

    def _take_ranks(self, ability: Ability, most: int) -> None:
        rank = self._rank(ability)
        if ability.innate:
            most = min(most, rank + self.left("innate_points"))
        budget = ability_cost(rank) + self.left("ability_points")
        if (new := max(each for each in range(most + 1) if ability_cost(each) <= budget)) > rank:
            candidate = self._ability(ability, new)
            gain, trial = self.gain(candidate)
            if gain > -NO_GAIN:
                self.take(candidate, trial)

    def _ability_offers(self, *, whole: bool = False) -> Iterator[Candidate]:
        """Offer each ability's first tier, or the rest of them. With `whole`, offer them all at once."""
        left = self.left("ability_points")
        for ability in self._abilities:
            rank = self._rank(ability)
            # The second tier is often only a step towards the third.
            new = max(min(TIERS, rank + left) if whole or rank else 0, rank + 1)
            is_in_reach = (
                new <= min(highest_rank(ability), TIERS + 2) and ability_cost(new) - ability_cost(rank) <= left
            )
            if is_in_reach and ability.applied == "engine":
                yield self._ability(ability, new)

    def _ability(self, ability: Ability, rank: int) -> Candidate:
        patch: Document = {"abilities": {ability.key: rank}}
        if choices := self._choices(ability):
            patch["ability_choices"] = {ability.key: choices}
        effect = ability.effect(rank)
        why = spelt_out(effect if effect in ability.description else f"{ability.description} {effect}".strip())
        cost = ability_cost(rank) - ability_cost(self._rank(ability))
        return Candidate(f"build.abilities.{ability.key}", f"{ability.name} {rank}", {"build": patch}, why, cost)

    def _choices(self, ability: Ability) -> Document:
        """Make the choices that an ability still needs."""
        if not ability.choices:
            return {}
        build, effects = self.now.character.build, self.ruleset.catalog.status_effects.values()
        chosen = build.ability_choices.get(ability.key, AbilityChoice())
        feared = max(effects, key=lambda each: (not each.positive, each.worth * self.taste(each.key)))
        picks = {
            "element": self.attacks.element,
            "stat": max(build.stats, key=lambda each: each[1])[0],
            "status": feared.key,
        }
        return {key: picks[key] for key in ability.choices if key in picks and not getattr(chosen, key)}

    def _skills_by_liking(self) -> list[Entry]:
        sheet = self.now.sheet
        stats = {skill: sheet[stat] for stat, skills in SKILLS_BY_STAT.items() for skill in skills}
        middling = sum(sheet[stat] for stat in SKILLS_BY_STAT) / len(SKILLS_BY_STAT)
        skills = self._shortlist(self.ruleset.catalog.skills.values())
        return sorted(skills, key=lambda each: -stats.get(each.key, middling) * self.taste(each.key) ** 3)

    def _spend_skill_points(self) -> None:
        """Spread the points over a handful of skills, and go round again if there are more."""
        most, skills = most_ranks(self.now.sheet["level"]), self._skills_by_liking()
        for ranks in (min(max(self.left("skill_points") // 6 + 1, most // 3), most), most):
            for skill in skills:
                for candidate in self._more_ranks(skill, ranks):
                    self.take(candidate, measuring=False)

    def _more_ranks(self, skill: Entry, most: int) -> Iterator[Candidate]:
        ranks = max(self.now.character.build.skills.get(skill.key, 0), 0)
        if (new := min(most, ranks + self.left("skill_points"))) > ranks:
            why = f"{skill.description} Each rank adds 1 to the roll.".strip()
            yield Candidate(
                f"build.skills.{skill.key}", f"{skill.name} {new}", {"build": {"skills": {skill.key: new}}}, why
            )

    def _grant_super_bonuses(self) -> None:
        most = self.now.sheet.budgets["super_bonuses"].total // 3 + 1

        def offers() -> Iterator[Candidate]:
            bonuses = self.now.character.build.super_bonuses
            for stat, (name, amount) in SUPER_BONUSES.items() if self.left("super_bonuses") else ():
                count = sum(getattr(each, stat) > 0 for each in bonuses.values())
                if count < most:
                    bonus = {"name": name, stat: amount, "order": next_order(bonuses)}
                    patch = {"build": {"super_bonuses": {unused_key(stat, bonuses): bonus}}}
                    why = spelt_out(
                        f"A reward that comes every tenth level: {amount} more {self.now.sheet.stats[stat].label}."
                    )
                    yield Candidate(f"build.super_bonuses.{stat}", times(name, count + 1), patch, why)

        self.spend(offers)
        while self.choose(offers()):
            pass

    def _buy_gear(self) -> None:
        """Buy one of each kind of gear that the character lacks, and then items."""
        gear = belongings(self.now.character.gear, self.ruleset.items).values()
        owned = {each.kind for each in gear if each.entry.quantity}
        sold = [each for each in self.ruleset.items.values() if each.price is not None and each.price <= self.money]
        for kind in self.game.gear_kinds:
            if kind != "item" and kind not in owned:
                self._buy_the_best(map(self._wearing, self._shortlist(each for each in sold if each.kind == kind)))
        items = self._shortlist(each for each in sold if each.kind == "item" and each.applied and not each.is_held)
        ids = {each.key: unused_key(each.key, self.now.character.gear) for each in items}
        for _ in range(MOST_ITEMS):
            if not self._buy_the_best(offer for each in items for offer in self._one_more(each, ids[each.key])):
                break

    def _buy_the_best(self, offers: Iterable[Candidate]) -> bool:
        tried = [(*self.gain(each), each) for each in offers]
        gain, trial, best = max(tried, key=lambda each: (each[0], -each[2].price), default=(0, None, None))
        return best is not None and gain > NO_GAIN and self.take(best, trial)

    def _wearing(self, item: Item) -> Candidate:
        character = self.now.character
        gear_id = unused_key(item.key, character.gear)
        patch: Document = {"gear": {gear_id: {"item": item.key, "equipped": True, "order": next_order(character.gear)}}}
        if item.kind == "weapon":
            patch["build"] = {
                "attacks": {
                    key: {"weapon": gear_id} for key, each in character.build.attacks.items() if not each.weapon
                }
            }
        gives = [f"{signed(bonus)} {GEAR_BONUSES.get(key, key)}" for key, bonus in item.bonuses.items()]
        why = spelt_out(f"{item.description} {f'It gives {listed(gives)}.' if gives else ''}".strip())
        return Candidate(f"gear.{gear_id}", item.name, patch, why, price=item.price or 0)

    def _one_more(self, item: Item, gear_id: str) -> Iterator[Candidate]:
        gear = self.now.character.gear
        entry = gear.get(gear_id)
        if (quantity := entry.quantity + 1 if entry else 1) <= MOST_OF_AN_ITEM:
            bought = {"item": item.key, "quantity": quantity, "order": entry.order if entry else next_order(gear)}
            name, why = times(item.name, quantity), spelt_out(item.description)
            yield Candidate(f"gear.{gear_id}", name, {"gear": {gear_id: bought}}, why, price=item.price or 0)


def _warnings(sheet: Sheet) -> set[tuple[str, str]]:
    return {(each.path, each.message) for each in sheet.notes if each.code in UNWANTED_NOTES}
