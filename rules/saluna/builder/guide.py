"""What the Saluna builder asks beyond the sheet: level-ups, the ability tree, the spellbook and the odds."""

from functools import cached_property
from typing import get_args

from rules.advancement import MASTERY, MAX_LEVEL, level_patch
from rules.dice import MAX_POOL
from rules.documents import Document
from rules.game import Guide
from rules.gear import Belonging, belongings
from rules.options import Choice, Option
from rules.saluna.builder.abilities import STATES, AbilityNode, ability_tree
from rules.saluna.builder.gear import described, gear_traits
from rules.saluna.builder.spells import SpellLine, spell_lines
from rules.saluna.builder.tree import TreeLayout
from rules.saluna.catalog.modifiers import PERIMETERS, ROLLED_PERIMETERS
from rules.saluna.catalog.types import School, Trait
from rules.saluna.character import Breath, SalunaCharacter
from rules.saluna.combat.crafting import points_to_finish
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import KnownAbilities, abilities_of, price_of
from rules.saluna.sheet.gear import Obstacle, OwnedWeapon, conceal_obstacle, grasp_obstacle
from rules.saluna.sheet.levels import HEALTH_DIE, levels_waiting, perimeter_choices, reward, rolls_health, rolls_waiting
from rules.saluna.sheet.origins import extra_traits
from rules.saluna.sheet.spells import tiers_known
from rules.saluna.sheet.stats import ROLL_BONUSES, SPACES


class SalunaGuide(Guide[SalunaCharacter, SalunaRules]):
    perimeters = PERIMETERS
    mastery = MASTERY
    max_level = MAX_LEVEL
    max_pool = MAX_POOL
    states = STATES
    breaths = [Choice(breath, breath.title()) for breath in get_args(Breath)]
    health_faces = [Choice(str(face), str(face)) for face in range(1, HEALTH_DIE + 1)]
    reward = staticmethod(reward)
    rolls_health = staticmethod(rolls_health)
    points_to_finish = staticmethod(points_to_finish)

    @cached_property
    def abilities(self) -> KnownAbilities:
        return abilities_of(self.character, belongings(self.character.gear, self.ruleset.items), self.ruleset)

    @property
    def slots_left(self) -> int:
        return self.sheet.budgets["equipment_slots"].left

    def options(self, path: str) -> list[Option] | None:
        if path == "abilities":
            return sorted(map(self.start, self.tree.values()), key=lambda option: option.group)
        options = super().options(path)
        return described(options, self.ruleset) if options and path == "gear" else options

    @property
    def bonuses(self) -> list[str]:
        """List the keys of the bonuses to totals that this character has, and their move if it isn't their Speed."""
        totals = [key for key in (*ROLL_BONUSES, *(f"{key}_check" for key in ROLLED_PERIMETERS)) if self.sheet[key]]
        return totals if self.sheet[SPACES] == self.sheet["speed"] else [*totals, SPACES]

    @property
    def own_traits(self) -> list[Trait]:
        return extra_traits(self.character.build, self.ruleset.catalog)

    def level_patch(self, level: int) -> Document | None:
        return level_patch(self.character.build.exp, level)

    @cached_property
    def levels_waiting(self) -> list[int]:
        return levels_waiting(self.character.build, self.sheet["level"])

    @property
    def rolls_waiting(self) -> list[int]:
        return rolls_waiting(self.character.build, self.sheet["level"])

    def advance_choices(self, level: int) -> list[Choice]:
        return [Choice(key, self.sheet.stats[key].label) for key in perimeter_choices(level)]

    @cached_property
    def tree(self) -> dict[str, AbilityNode]:
        job = self.ruleset.catalog.jobs.get(self.character.build.job or "")
        return ability_tree(self.abilities, job, self.ruleset.retired)

    @property
    def roots(self) -> list[AbilityNode]:
        return [node for node in self.tree.values() if not node.ability.needs]

    @cached_property
    def tree_layout(self) -> TreeLayout:
        return TreeLayout(self.tree)

    def start(self, node: AbilityNode) -> Option:
        return node.option(self.slots_left, self.price(node))

    def price(self, node: AbilityNode) -> int:
        return price_of(node.ability, self.ruleset)

    @property
    def steel_elements(self) -> list[Choice]:
        elements = self.ruleset.catalog.elements.values()
        return [Choice(each.key, f"{each.name}: {each.steel_arts}") for each in elements if each.steel_arts]

    @cached_property
    def tiers(self) -> dict[str, int]:
        return tiers_known(self.abilities.working.values())

    def spells(self, school: School) -> list[SpellLine]:
        return spell_lines(school, self.tiers, self.sheet, self.ruleset)

    def traits(self, belonging: Belonging) -> list[str]:
        return gear_traits(belonging, self.abilities.loadout, self.ruleset)

    def conceal_obstacle(self, weapon: OwnedWeapon) -> Obstacle | None:
        return conceal_obstacle(weapon, self.abilities.loadout, self.abilities.working)

    def grasp_obstacle(self, weapon: OwnedWeapon) -> Obstacle | None:
        return grasp_obstacle(weapon, self.abilities.loadout, self.abilities.working)
