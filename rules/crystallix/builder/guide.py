"""What the Crystallix builder asks beyond the sheet: the next improvement, and the options at each list."""

from functools import cached_property
from typing import get_args

from rules.catalog import Item
from rules.crystallix.amplifying import MULTIPLES, amplified_key
from rules.crystallix.builder.attacks import Designer
from rules.crystallix.catalog.formulas import Terms, character_terms
from rules.crystallix.catalog.types import AttackType, Band, Berry, Consumable, CrystallixRules, Source, Spell
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.house_rules import Scale
from rules.crystallix.move import Move
from rules.crystallix.sheet import gear as equipment
from rules.crystallix.sheet import skills, spells, stats
from rules.crystallix.sheet.chronomentia import band_of
from rules.crystallix.sheet.evaluation import BASE_ALLOCATION
from rules.documents import Document, split
from rules.fields import in_order, next_order
from rules.game import Guide
from rules.gear import Belonging, Belongings, belongings, equipped_bonuses
from rules.options import Option, new_id, shortfall
from rules.sheet import Stat
from rules.wording import counted

Numbers = list[tuple[str, Stat]]

USUAL_DODGE = 20
"""What an attack is plotted against at first: the defender of the book's first example."""


class CrystallixGuide(Guide[CrystallixCharacter, CrystallixRules]):
    most_raw = stats.MOST_RAW
    most_ranks = skills.MOST_RANKS
    rank_cost = skills.RANK_COST
    most_upgrades = equipment.MOST_UPGRADES
    base_allocation = BASE_ALLOCATION
    usual_dodge = USUAL_DODGE
    skill_key = staticmethod(skills.skill_key)
    own_skill_key = staticmethod(skills.own_skill_key)
    amplified_key = staticmethod(amplified_key)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.ruleset.items)

    @cached_property
    def weapons(self) -> dict[str, equipment.Weapon]:
        return equipment.armory(self.character.gear, self.gear)

    @cached_property
    def terms(self) -> Terms:
        return character_terms(self.sheet.stats)

    @cached_property
    def designers(self) -> dict[str, Designer]:
        catalog = self.ruleset.catalog
        return {
            key: Designer(Move.of(key, attack, self.weapons, catalog), self.sheet, self.weapons, self.terms, catalog)
            for key, attack in in_order(self.character.build.attacks)
        }

    @property
    def band(self) -> Band:
        return band_of(self.character.build.chronomentia, self.ruleset.catalog)

    @property
    def allocation_total(self) -> Stat:
        allocation = self.sheet.budgets["allocation"]
        return Stat(allocation.label).include(allocation.total_parts)

    @property
    def allocation_step(self) -> stats.Step | None:
        versatility = stats.Derivation("allocation", "versatility", Scale())
        return stats.next_step(versatility, self.character.build.stats, {})

    @property
    def type_costs(self) -> dict[str, str]:
        return {key: counted(kind.allocation, "point") for key, kind in self.ruleset.catalog.attack_types.items()}

    @property
    def source_values(self) -> dict[str, str]:
        return {source: str(self.sheet.stats[source]) for source in get_args(Source)}

    def options(self, path: str) -> list[Option] | None:
        catalog = self.ruleset.catalog
        match split(path):
            case ("attacks",):
                return [self.new_attack(kind) for kind in catalog.attack_types.values()]
            case ("attacks", attack_id, "modules") if attack_id in self.designers:
                return self.designers[attack_id].module_options()
            case ("attacks", attack_id, "requirement") if attack_id in self.designers:
                return self.designers[attack_id].requirement_options()
            case ("spells",):
                known = self.character.build.spells
                return [self._spell_option(spell) for key, spell in catalog.spells.items() if key not in known]
            case ("gear",):
                return [self._with_item_numbers(option) for option in super().options(path) or ()]
        return super().options(path)

    def derived_from(self, raw: str) -> list[tuple[stats.Derivation, stats.Step | None]]:
        """What a raw stat gives, each with its next improvement."""
        derived = (each for each in stats.derivations(self.ruleset.house) if each.raw == raw)
        return [(each, stats.next_step(each, self.character.build.stats, self.gear)) for each in derived]

    def gear_changes(self, stat: str) -> bool:
        return bool(equipped_bonuses(self.gear, stat))

    def skill_stat(self, key: str) -> str:
        return self.ruleset.catalog.skills[key].stat or self.ruleset.house.craft_stat

    def new_entry(self, section: str) -> Document:
        """A blank quirk, or skill of the player's own."""
        order = next_order(getattr(self.character.build, section))
        return {"build": {section: {new_id(): {"name": "", "order": order}}}}

    def new_attack(self, kind: AttackType) -> Option:
        """It starts on the bench if there is no room for it, and with the stronger source."""
        fits = kind.allocation <= self.sheet.budgets["allocation"].left
        attack: Document = {"name": "", "type": kind.key, "order": next_order(self.character.build.attacks)}
        attack |= {"source": max(("magic", "tech"), key=self.sheet.__getitem__), "allocated": fits}
        option = Option(kind.key, kind.name, {"build": {"attacks": {new_id(): attack}}}, kind.description)
        option.cost = counted(kind.allocation, "point")
        option.caution = "" if fits else "You haven't the Allocation Points, so it starts on the bench."
        return option

    def spell_numbers(self, key: str) -> dict[str, Stat]:
        return self.sheet.attacks[spells.spell_key(key)].stats

    def spell_figures(self, spell: Spell) -> Numbers:
        numbers = self.spell_numbers(spell.key)
        return [(key, numbers[key]) for key in dict.fromkeys(("agi", *spell.numbers))]

    def spell_multiples(self, key: str) -> list[int]:
        return [multiple for multiple in MULTIPLES if amplified_key("agi", multiple) in self.spell_numbers(key)]

    def bonus_fields(self, thing: Belonging) -> tuple[list[str], list[str]]:
        """The bonuses that belong to its kind, then those to the character's stats."""
        special = equipment.BONUS_ONLY_ON.items()
        usual = [key for key, kind in special if kind == thing.kind or thing.bonuses.get(key)]
        return usual, [key for key in stats.LABELS if key in self.sheet.stats or thing.bonuses.get(key)]

    def item_numbers(self, item: Item | None) -> Numbers:
        """What an item or berry would do in this character's hands."""
        numbers = item.work_out(self.terms) if isinstance(item, Consumable) else {}
        if isinstance(item, Berry):
            for key, stat in item.held.work_out(self.terms).items():
                stat.label += ", held"
                numbers[f"held_{key}"] = stat
        return list(numbers.items())

    def _with_item_numbers(self, option: Option) -> Option:
        option.effects += [f"{stat.label} {stat}" for _, stat in self.item_numbers(self.ruleset.items.get(option.key))]
        return option

    def _spell_option(self, spell: Spell) -> Option:
        catalog, budgets = self.ruleset.catalog, self.sheet.budgets
        option = Option(spell.key, spell.name, {"build": {"spells": {spell.key: {"stored": False}}}}, spell.description)
        option.group = catalog.schools[spell.school].name
        option.cost = counted(spell.allocation, "point")
        option.effects = [spell.casting_time, *(f"{stat.label} {stat}" for stat in spell.work_out(self.terms).values())]
        cautions = [shortfall(spell.allocation, budgets["allocation"].left)]
        if isinstance(spell.agi, int) and spell.agi > self.sheet["agi"]:
            cautions.append(f"You have only {self.sheet['agi']} AGI a turn.")
        if spells.is_granted_by_gm(spell, catalog):
            cautions.append("Only a GM can grant it.")
        option.caution = " ".join(filter(None, cautions))
        if self.character.build.stats.magic <= 0:
            option.unavailable = "Spells need at least 1 EXP in Magic."
        return option
