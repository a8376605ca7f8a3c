"""What the Saluna builder asks beyond the sheet: level-ups, the ability tree, the spellbook and the odds."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, get_args

from rules.dice import MAX_POOL
from rules.documents import Document
from rules.game import Guide
from rules.gear import Belonging, belongings
from rules.options import Choice, Option
from rules.saluna.builder import abilities as ability_guide
from rules.saluna.builder import gear as gear_guide
from rules.saluna.builder.abilities import Lesson
from rules.saluna.catalog.types import SalunaRules, School, Spell, Trait
from rules.saluna.character import Breath, SalunaCharacter
from rules.saluna.combat.crafting import points_to_finish
from rules.saluna.sheet import levels
from rules.saluna.sheet.abilities import MASTERY, Repertoire, price_of
from rules.saluna.sheet.evaluation import repertoire_of
from rules.saluna.sheet.gear import Obstacle, conceal_obstacle, grasp_obstacle
from rules.saluna.sheet.loadout import Arm
from rules.saluna.sheet.origins import CHECKED, PERIMETERS, ROLL_BONUSES, extra_traits
from rules.saluna.sheet.spells import chance_to_roll, current_spells, tiers_known, weapon_tier


class SpellLine(NamedTuple):
    spell: Spell
    chance: Fraction
    known: bool
    on_weapon: bool


class SalunaGuide(Guide[SalunaCharacter, SalunaRules]):
    perimeters = PERIMETERS
    mastery = MASTERY
    max_level = levels.MAX_LEVEL
    max_pool = MAX_POOL
    states = ability_guide.STATES
    breaths = [Choice(breath, breath.title()) for breath in get_args(Breath)]
    health_faces = [Choice(str(face), str(face)) for face in range(1, levels.HEALTH_DIE + 1)]
    reward = staticmethod(levels.reward)
    rolls_health = staticmethod(levels.rolls_health)
    points_to_finish = staticmethod(points_to_finish)

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.character, belongings(self.character.gear, self.ruleset.items), self.ruleset)

    @property
    def slots_left(self) -> int:
        return self.sheet.budgets["equipment_slots"].left

    def options(self, path: str) -> list[Option] | None:
        if path == "abilities":
            return sorted(map(self.start, self.lessons.values()), key=lambda option: option.group)
        options = super().options(path)
        return gear_guide.described(options, self.ruleset) if options and path == "gear" else options

    @property
    def modifiers(self) -> list[str]:
        """The keys of the bonuses to totals that this character has."""
        return [key for key in (*ROLL_BONUSES, *(f"{key}_check" for key in CHECKED)) if self.sheet[key]]

    @property
    def own_traits(self) -> list[Trait]:
        return extra_traits(self.character.build, self.ruleset.catalog)

    def level_patch(self, level: int) -> Document | None:
        """Progress toward the next level is kept."""
        exp = levels.exp_for(level) + max(self.character.build.exp, 0) % levels.EXP_A_LEVEL
        return {"build": {"exp": exp}} if 1 <= level <= levels.MAX_LEVEL else None

    @cached_property
    def levels_waiting(self) -> list[int]:
        return levels.levels_waiting(self.character.build, self.sheet["level"])

    @property
    def rolls_waiting(self) -> list[int]:
        return list(filter(levels.rolls_health, self.levels_waiting))

    def advance_choices(self, level: int) -> list[Choice]:
        return [Choice(key, self.sheet.stats[key].label) for key in levels.perimeter_choices(level)]

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        job = self.ruleset.catalog.jobs.get(self.character.build.job or "")
        return ability_guide.lessons(self.repertoire, job, self.ruleset.retired)

    @property
    def roots(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons.values() if not lesson.ability.needs]

    def start(self, lesson: Lesson) -> Option:
        return lesson.option(self.slots_left, self.price(lesson))

    def price(self, lesson: Lesson) -> int:
        return price_of(lesson.ability, self.ruleset)

    @property
    def steel_elements(self) -> list[Choice]:
        elements = self.ruleset.catalog.elements.values()
        return [Choice(each.key, f"{each.name}: {each.steel_arts}") for each in elements if each.steel_arts]

    @cached_property
    def tiers(self) -> dict[str, int]:
        return tiers_known(self.repertoire.working.values())

    def spells(self, school: School) -> list[SpellLine]:
        tier, mind, bonus = self.tiers.get(school.key, 0), self.sheet["mind"], self.sheet["magic_bonus"]
        return [
            SpellLine(
                spell,
                chance_to_roll(spell.number, mind, bonus),
                known=spell.tier <= tier,
                on_weapon=spell.tier <= min(tier, weapon_tier(self.tiers, self.ruleset.catalog)),
            )
            for spell in sorted(current_spells(self.ruleset), key=lambda spell: spell.number)
            if spell.school == school.key
        ]

    def traits(self, thing: Belonging) -> list[str]:
        return gear_guide.traits(thing, self.repertoire.loadout, self.ruleset)

    def conceal_obstacle(self, arm: Arm) -> Obstacle | None:
        return conceal_obstacle(arm, self.repertoire)

    def grasp_obstacle(self, arm: Arm) -> Obstacle | None:
        return grasp_obstacle(arm, self.repertoire)
