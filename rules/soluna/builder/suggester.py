"""Finishing a Soluna character: skills, perimeters, gear, and what is chosen at creation."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from math import ceil, log

from rules.dice import MAX_POOL
from rules.dice_pools import DicePool
from rules.documents import Document
from rules.gear import belongings
from rules.soluna.builder.measures import Blows, Checks, SolunaCombatant
from rules.soluna.builder.suggested_gear import lacking, purchase
from rules.soluna.catalog.types import BaseItem, Skill
from rules.soluna.character import SolunaBuild, SolunaCharacter
from rules.soluna.combat.checks import roll_of
from rules.soluna.combat.weapons import WEAPON_DICE
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.levels import advances_to, die_to_roll, racial_die, raises_perimeter, unrolled_levels
from rules.soluna.sheet.skills import aligned_skills
from rules.soluna.sheet.stats import HEALING_ITEM, dice_key
from rules.suggesting.sparring import Measure, foes_for
from rules.suggesting.suggester import Candidate, Reason, Suggester, Trial
from rules.wording import counted, number

# These bound the work, however many points or however much homebrew a campaign has.
SKILL_STEPS = 45
PERIMETER_STEPS = 25
MOST_SKILLS = 30
MOST_ITEMS = 50
MOST_PURCHASES = 8

SIDELINE = 4
"""A seed's taste to this power makes a weight from about a half to one and three quarters of itself."""
USUAL_HEALTH_DIE = 10
"""An NPC of an unknown race has the same die as a stat block."""
RELOADS = 2
PERIMETER_USES = {
    "strength": "You roll Strength to attack and to wrench free, and it sets how far you throw.",
    "toughness": "You roll Toughness against attacks and to shake off poison, and it sets how much a rest heals.",
    "mind": "You roll Mind to cast from a magical item, to resist a spell and to shake off confusion.",
    "dexterity": "Dexterity sets who acts first and how far you move, and you roll it to flee or slip free.",
}


class SolunaSuggester(Suggester[SolunaCharacter, SolunaRules]):
    foe_strengths = ("standard", "elite")

    def finish(self) -> None:
        if self.leave != "points":
            self._choose_race()
        if self.leave == "npc":
            self._grant_health()
        self._train()
        if self.leave != "points":
            self._choose_alignment()
        self._raise_perimeters()
        if self.leave != "points":
            self._shop()
        if self.leave == "npc":
            self._grant_weapon()

    def uses(self) -> Iterator[Candidate]:
        yield from self._skill_offers(self._points_left)
        yield from self._perimeter_offers(len(self._open_levels))

    @property
    def build(self) -> SolunaBuild:
        return self.now.character.build

    # Measuring.

    @cached_property
    def foes(self) -> list[SolunaCombatant]:
        return foes_for(self.game, self.ruleset, self.build.exp, self.foe_strengths)

    @cached_property
    def skills(self) -> list[Skill]:
        """List the skills to consider, with those of the book first."""
        skills = self.ruleset.catalog.skills.values()
        current = [each for each in skills if each.key not in self.ruleset.retired or each.key in self.build.skills]
        return current[:MOST_SKILLS]

    @cached_property
    def checks(self) -> Checks:
        return Checks(self.ruleset, self.given.sheet["level"], self.skills, [foe.sheet for foe in self.foes])

    @cached_property
    def blows(self) -> Blows:
        return Blows(self.ruleset, self.foes)

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return self.checks.measures | self.blows.measures

    @cached_property
    def _measured_blows(self) -> dict[tuple[object, ...], dict[str, float]]:
        return {}

    @cached_property
    def weights(self) -> dict[str, float]:
        """There are so few choices that close calls are rare, so the seed also stretches what the role cares for."""
        weights = self.role.weights
        return {
            key: weights[key] * (1 if key in (self.role.job, "breadth") else self.taste(key) ** SIDELINE)
            for key in weights
        }

    def score(self, measured: Mapping[str, float]) -> float:
        return sum(
            weight * log(max(measured[key], 0) + self.measures[key].slight) for key, weight in self.weights.items()
        )

    def measure(self, trial: Trial[SolunaCharacter]) -> Mapping[str, float]:
        # Gear is only ever added, and nothing else that is tried can change a blow.
        sheet = trial.sheet
        key = (sheet["health"], roll_of(sheet, "strength"), roll_of(sheet, "toughness"), *trial.character.gear)
        if key not in self._measured_blows:
            self._measured_blows[key] = self.blows.measure(trial.fighter)
        return self.checks.measure(sheet) | self._measured_blows[key]

    # What is chosen at creation.

    def _choose_race(self) -> None:
        """Only a race's health die is known, so the seed picks, leaning to the larger as the role values endurance."""
        build, catalog = self.build, self.ruleset.catalog
        dice = [each for each in catalog.health_dice.values() if build.health_die in (None, each.sides)]
        if build.race:
            dice = [each for each in dice if each == racial_die(build, catalog) and build.health_die is None]
        leaning = self.role.weights.get("endurance", 0)
        for die in sorted(dice, key=lambda each: -self.random.random() * each.sides ** (leaning / 2)):
            why = f"A {die.name} gains a roll of a {die.sides}-sided die in health at each new level."
            path, name = ("health_die", f"Health die d{die.sides}") if build.race else ("race", die.name)
            patch = {"build": {"race": build.race or die.name, "health_die": die.sides}}
            if self.take(Candidate(f"build.{path}", name, patch, why)):
                return

    def _choose_alignment(self) -> None:
        """Take the alignment of the best-trained skill that has one."""
        catalog, spent = self.ruleset.catalog, self.build.skills
        trained = [each for each in catalog.skills.values() if spent.get(each.key, 0) > 0]
        trained.sort(key=lambda each: (-spent[each.key], -self.weights.get(each.key, 0)))
        pairs = (
            (skill, each)
            for skill in trained
            for each in catalog.alignments.values()
            if each.perimeter == skill.perimeter
        )
        if self.build.alignment is None and (pair := next(pairs, None)):
            skill, alignment = pair
            why = f"It asks for one point in a {alignment.perimeter.title()} skill, which you have in {skill.name}."
            self.take(Candidate("build.alignment", alignment.name, {"build": {"alignment": alignment.key}}, why))

    def _grant_health(self) -> None:
        if levels := unrolled_levels(self.now.sheet["level"], self.build):
            sides = die_to_roll(self.build, self.ruleset.catalog) or USUAL_HEALTH_DIE
            roll = sides // 2 + 1
            patch = {"build": {"advances": {str(level): {"health": roll} for level in levels}}}
            why = f"Each level adds {roll} health: the average of a {sides}-sided die, rounded up."
            name = f"Health {number(self.now.sheet['health'] + roll * len(levels))}"
            self.take(Candidate("build.advances", name, patch, why))

    # Skills.

    @property
    def _points_left(self) -> int:
        return self.now.sheet.budgets["skill_points"].left

    def _room(self, key: str) -> int:
        """Count the dice that a pool can gain. A larger one has no exact odds, and can't try a task."""
        return MAX_POOL - self.now.sheet[dice_key(key)] - (WEAPON_DICE if key == "strength" else 0)

    def _train(self) -> None:
        self._train_for_alignment()
        step = ceil(self._points_left / SKILL_STEPS)
        self.spend(lambda: self._skill_offers(step))
        # What is left no longer changes the odds at this level, but harder tasks will come.
        for skill in sorted(self.skills, key=lambda each: -self.role.weights.get(each.key, 0)):
            if (points := min(self._points_left, self._room(skill.key))) > 0:
                self.take(self._training(skill, points))

    def _train_for_alignment(self) -> None:
        """Spend the point that the alignment asks for. Without one yet, leave it possible to choose one."""
        catalog = self.ruleset.catalog
        alignments = [each for key, each in catalog.alignments.items() if self.build.alignment in (None, key)]
        skills = [skill for each in alignments for skill in aligned_skills(each, catalog)]
        if self._points_left > 0 and not any(self.build.skills.get(each.key, 0) > 0 for each in skills):
            self.choose(self._training(each, 1) for each in skills if each in self.skills)

    def _skill_offers(self, step: int) -> Iterator[Candidate]:
        for skill in self.skills:
            if (most := min(self._points_left, self._room(skill.key))) > 0:
                yield self._training(skill, self._enough_to_matter(skill.key, min(step, most), most))

    def _enough_to_matter(self, key: str, least: int, most: int) -> int:
        """Look past the dice that can't yet reach any challenge, as one die can't craft anything."""
        sheet = self.now.sheet
        dice, bonus = roll_of(sheet, key)
        amounts = range(least, most + 1)
        return next(
            (each for each in amounts if self.checks.successes(key, DicePool(dice + each, bonus), sheet)), least
        )

    def _training(self, skill: Skill, points: int) -> Candidate:
        patch = {"build": {"skills": {skill.key: max(self.build.skills.get(skill.key, 0), 0) + points}}}
        use = skill.description[:1].lower() + skill.description[1:]
        why = f"Each point adds a six-sided die when you {use}"
        if skill.key not in self.game.ruleset().catalog.skills:
            why = f"Each point adds a six-sided die when you roll {skill.name}."
        return Candidate(f"build.skills.{skill.key}", self._raised(skill.key, points), patch, why, points)

    def _raised(self, key: str, dice: int) -> str:
        before, after = self.given.sheet[dice_key(key)], self.now.sheet[dice_key(key)] + dice
        return f"{self.ruleset.catalog.rollable[key].name} {number(before)} → {counted(after, 'die', 'dice')}"

    # Perimeters.

    @property
    def _open_levels(self) -> list[int]:
        advances = advances_to(self.now.sheet["level"], self.build)
        return [level for level, each in advances.items() if raises_perimeter(level) and each.perimeter is None]

    def _raise_perimeters(self) -> None:
        step = ceil(len(self._open_levels) / PERIMETER_STEPS)
        self.spend(lambda: self._perimeter_offers(step))
        for _ in self.ruleset.catalog.perimeters:
            self.choose(self._perimeter_offers(len(self._open_levels)))
        # Every pool is full. No task rolls Toughness, so more of it takes nothing away.
        if levels := self._open_levels:
            self.take(self._raising("toughness", levels))

    def _perimeter_offers(self, step: int) -> Iterator[Candidate]:
        levels = self._open_levels[:step]
        for key in self.ruleset.catalog.perimeters:
            if levels and (room := self._room(key)) > 0:
                yield self._raising(key, levels[:room])

    def _raising(self, key: str, levels: list[int]) -> Candidate:
        """Perimeters compete for the same levels, so each goes by its own key until `_placed` gives it a level."""
        patch = {"build": {"advances": {str(level): {"perimeter": key} for level in levels}}}
        return Candidate(key, self._raised(key, len(levels)), patch, PERIMETER_USES[key], len(levels))

    def _placed(self, reason: Reason, document: Document) -> Reason:
        """Put a perimeter's reason at the last level that raises it."""
        if reason.path not in self.ruleset.catalog.perimeters:
            return reason
        advances, given = document["build"]["advances"], self.given.character.build.advances
        levels = [level for level in advances if level not in given or given[level].perimeter is None]
        last = max((level for level in levels if advances[level].get("perimeter") == reason.path), key=int)
        return replace(reason, path=f"build.advances.{last}.perimeter")

    @property
    def reasons(self) -> list[Reason]:
        return [self._placed(each, self.now.document) for each in super().reasons]

    def best_uses(self, count: int) -> list[tuple[Candidate, Reason]]:
        return [(each, self._placed(reason, each.patch)) for each, reason in super().best_uses(count)]

    # Gear.

    @cached_property
    def items(self) -> list[BaseItem]:
        """List the items to consider. Where there are too many, the seed picks among the homebrew."""
        book, items = self.game.ruleset().items, self.ruleset.catalog.base_items.values()
        current = [each for each in items if each.key not in self.ruleset.retired and each.price <= self.money]
        return sorted(current, key=lambda each: (each.key not in book, self.taste(each.key)))[:MOST_ITEMS]

    def _shop(self) -> None:
        self.spend(self._gear_offers)
        if ammunition := self._ammunition():
            self.take(ammunition)

    def _gear_offers(self) -> Iterator[Candidate]:
        character, ammunition = self.now.character, self._ammunition()
        if len(character.gear) - len(self.given.character.gear) >= MOST_PURCHASES:
            return
        spare = self.money - (ammunition.price if ammunition else 0)
        for item in lacking(self.items, character, self.ruleset):
            wanted = 2 + round(4 * self.role.weights.get("healing", 0)) if item.key == HEALING_ITEM else 1
            if offer := self._purchase(item, wanted, spare):
                # Going by the gain for each dollar would fill every place with the cheapest thing.
                yield replace(offer, cost=1 + offer.price / max(spare, 1))

    def _ammunition(self) -> Candidate | None:
        """Find the reloads for a weapon that has none. No measure counts them, so their price is set aside."""
        character, items = self.now.character, self.ruleset.catalog.base_items
        if not any(item.shots for each in character.gear.values() if (item := items.get(each.item or ""))):
            return None
        item = next(lacking((each for each in self.items if each.reloads), character, self.ruleset), None)
        return self._purchase(item, RELOADS, self.money) if item else None

    def _purchase(self, item: BaseItem, wanted: int, money: int) -> Candidate | None:
        quantity = min(wanted, money // item.price) if item.price else wanted
        return purchase(item, quantity, self.now.character, self.ruleset) if quantity > 0 else None

    # Ruling: gear-of-a-stat-block.
    def _grant_weapon(self) -> None:
        """Arm an NPC that couldn't afford a weapon, as a stat block is armed."""
        character, weapon = self.now.character, self.ruleset.catalog.base_items["melee-weapon"]
        if not any(each.kind == "weapon" for each in belongings(character.gear, self.ruleset.items).values()):
            self.take(replace(purchase(weapon, 1, character, self.ruleset), price=0))
