"""What the Crystallix builder asks beyond the sheet: the next improvement, and the options at each list."""

from functools import cached_property
from typing import get_args

from rules.catalog import Item
from rules.crystallix.builder.attacks import Designer, new_attack_option
from rules.crystallix.builder.gear import bonus_fields, item_numbers, with_item_numbers
from rules.crystallix.builder.spells import spell_options
from rules.crystallix.catalog.elements import ELEMENTS, Affinity
from rules.crystallix.catalog.formulas import Terms, character_terms
from rules.crystallix.catalog.modules import PowerSource
from rules.crystallix.catalog.types import Band, Spell
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.house_rules import CrystallixRules, Scale
from rules.crystallix.sheet.attacks import MULTIPLES, BuiltAttack, amplified_key
from rules.crystallix.sheet.chronomentia import band_of
from rules.crystallix.sheet.evaluation import BASE_ALLOCATION
from rules.crystallix.sheet.gear import MOST_UPGRADES, Weapon, weapons_of
from rules.crystallix.sheet.skills import MOST_RANKS, RANK_COST, own_skill_key, skill_key
from rules.crystallix.sheet.spells import spell_key
from rules.crystallix.sheet.stats import MOST_RAW, Derivation, Step, derivations, next_step
from rules.documents import Document, split
from rules.fields import in_order, next_order
from rules.game import Guide
from rules.gear import Belonging, Belongings, belongings, equipped_bonuses
from rules.options import Option, new_id
from rules.sheet import Stat
from rules.wording import counted, spaced

Numbers = list[tuple[str, Stat]]

USUAL_DODGE = 20
"""What an attack is plotted against at first: the defender of the book's first example."""


def _choices(*values: str) -> list[tuple[str, str]]:
    return [(value, spaced(value).capitalize()) for value in values]


class CrystallixGuide(Guide[CrystallixCharacter, CrystallixRules]):
    most_raw = MOST_RAW
    most_ranks = MOST_RANKS
    rank_cost = RANK_COST
    most_upgrades = MOST_UPGRADES
    base_allocation = BASE_ALLOCATION
    usual_dodge = USUAL_DODGE
    elements = tuple((each, each.title()) for each in ELEMENTS)
    nature_fields = (
        ("size", "Size", "Not set", _choices("small", "medium", "large", "huge")),
        ("alignment", "Alignment", "Not set", _choices("evil", "neutral", "holy")),
        ("machine", "Machine", "No", _choices("civilian", "military")),
        *((each, each.title(), "Normal", _choices(*get_args(Affinity))) for each in ELEMENTS),
    )
    """Each has its key, its label, the words for leaving it unset, and its choices."""
    skill_key = staticmethod(skill_key)
    own_skill_key = staticmethod(own_skill_key)
    amplified_key = staticmethod(amplified_key)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.ruleset.items)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return weapons_of(self.character.gear, self.gear)

    @cached_property
    def terms(self) -> Terms:
        return character_terms(self.sheet.stats)

    @cached_property
    def designers(self) -> dict[str, Designer]:
        catalog = self.ruleset.catalog
        return {
            key: Designer(
                BuiltAttack.of(key, design, self.weapons, catalog), self.sheet, self.weapons, self.terms, catalog
            )
            for key, design in in_order(self.character.build.attacks)
        }

    @property
    def band(self) -> Band:
        return band_of(self.character.build.chronomentia, self.ruleset.catalog)

    @property
    def allocation_total(self) -> Stat:
        allocation = self.sheet.budgets["allocation"]
        return Stat(allocation.label).include(allocation.total_parts)

    @property
    def allocation_step(self) -> Step | None:
        versatility = Derivation("allocation", "versatility", Scale())
        return next_step(versatility, self.character.build.stats, {})

    @property
    def type_costs(self) -> dict[str, str]:
        return {key: counted(kind.allocation, "point") for key, kind in self.ruleset.catalog.attack_types.items()}

    @property
    def source_values(self) -> dict[str, str]:
        return {source: str(self.sheet.stats[source]) for source in get_args(PowerSource)}

    def options(self, path: str) -> list[Option] | None:
        build, catalog, items = self.character.build, self.ruleset.catalog, self.ruleset.items
        match split(path):
            case ("attacks",):
                return [new_attack_option(kind, build, self.sheet) for kind in catalog.attack_types.values()]
            case ("attacks", attack_id, "modules") if attack_id in self.designers:
                return self.designers[attack_id].module_options()
            case ("attacks", attack_id, "requirement") if attack_id in self.designers:
                return self.designers[attack_id].requirement_options()
            case ("spells",):
                return spell_options(build, self.sheet, self.terms, catalog)
            case ("gear",):
                return [
                    with_item_numbers(each, items.get(each.key), self.terms) for each in super().options(path) or ()
                ]
        return super().options(path)

    def derived_from(self, raw: str) -> list[tuple[Derivation, Step | None]]:
        """List what a raw stat gives, each with its next improvement."""
        derived = (each for each in derivations(self.ruleset.house) if each.raw == raw)
        return [(each, next_step(each, self.character.build.stats, self.gear)) for each in derived]

    def gear_changes(self, stat: str) -> bool:
        return bool(equipped_bonuses(self.gear, stat))

    def skill_stat(self, key: str) -> str:
        return self.ruleset.catalog.skills[key].stat or self.ruleset.house.craft_stat

    def new_entry(self, section: str) -> Document:
        """Give the patch that adds a blank quirk, or a skill of the player's own."""
        order = next_order(getattr(self.character.build, section))
        return {"build": {section: {new_id(): {"name": "", "order": order}}}}

    def spell_numbers(self, key: str) -> dict[str, Stat]:
        return self.sheet.attacks[spell_key(key)].stats

    def spell_figures(self, spell: Spell) -> Numbers:
        numbers = self.spell_numbers(spell.key)
        return [(key, numbers[key]) for key in dict.fromkeys(("agi", *spell.numbers))]

    def spell_multiples(self, key: str) -> list[int]:
        return [multiple for multiple in MULTIPLES if amplified_key("agi", multiple) in self.spell_numbers(key)]

    def bonus_fields(self, belonging: Belonging) -> tuple[list[str], list[str]]:
        return bonus_fields(belonging, self.sheet)

    def item_numbers(self, item: Item | None) -> Numbers:
        return item_numbers(item, self.terms)
