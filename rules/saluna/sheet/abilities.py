"""Abilities: which are mastered, which work just now, and how fast each is learned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.advancement import MASTERY
from rules.arithmetic import round_up
from rules.gear import Belongings
from rules.modifiers import Source
from rules.saluna.catalog.types import Ability, Element, Job, SalunaCatalog
from rules.saluna.character import SalunaCharacter, Training
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import Loadout, loadout_of
from rules.saluna.sheet.stats import sources_of
from rules.sheet import Sheet
from rules.wording import listed

STEEL_ARTS = "steel-arts"


# Book: Jobs.
def learning_rate(ability: Ability, job: Job | None) -> Fraction:
    if job and ability.type == job.quick_at:
        return Fraction(2)
    return Fraction(1, 2) if job and ability.type == job.slow_at else Fraction(1)


# Book: Abilities.
def exp_gained(ability: Ability, job: Job | None, battle_exp: int = 0) -> int:
    """Work out the EXP for one successful use if the ability has a set EXP, and otherwise for a battle."""
    return round_up((ability.set_exp or battle_exp) * learning_rate(ability, job))


# Ruling: bought-abilities.
def price_of(ability: Ability, rules: SalunaRules) -> int:
    """What gear teaches or a mission awards is never bought."""
    return 0 if ability.awarded or ability.key in rules.catalog.teachers() else rules.house.ability_price


@dataclass(frozen=True)
class KnownAbilities:
    """One character's abilities. Its methods take keys that the catalog has."""

    trainings: Mapping[str, Training]
    loadout: Loadout
    catalog: SalunaCatalog
    borrowed: Sequence[str] = ()

    @property
    def teachers(self) -> dict[str, str]:
        return self.catalog.teachers()

    @cached_property
    def working(self) -> dict[str, Ability]:
        begun = self.trainings.keys() | self.loadout.taught.keys()
        return {key: ability for key, ability in self.catalog.abilities.items() if key in begun and self._works(key)}

    # Book: Monster Skill.
    @cached_property
    def usable(self) -> dict[str, Ability]:
        """Add those that are borrowed, which take no slot and gain no EXP."""
        entries = self.catalog.abilities
        return self.working | {key: entries[key] for key in self.borrowed if key in entries}

    def exp(self, key: str) -> int:
        return self.trainings[key].exp if key in self.trainings else 0

    def is_mastered(self, key: str) -> bool:
        return self.exp(key) >= MASTERY

    # Ruling: prerequisites.
    def unmet(self, key: str) -> list[str]:
        """Name the prerequisites still to master."""
        entries = self.catalog.abilities
        return [entries[need].name for need in entries[key].needs if not self.is_mastered(need)]

    # Book: Steel Arts.
    @cached_property
    def steel(self) -> Element | None:
        """Give the element that Steel Arts puts on this character's weapons."""
        imbues = STEEL_ARTS in self.working and self.loadout.weapons
        return self.catalog.elements.get(self.trainings[STEEL_ARTS].element or "") if imbues else None

    @property
    def sources(self) -> list[Source]:
        """List the modifiers of the working abilities, of Steel Arts' element and of the equipped gear."""
        element = self.steel
        steel = [Source(f"Steel Arts: {element.name}", element.modifiers)] if element else []
        return [*sources_of(self.working.values()), *steel, *self.loadout.sources]

    # Ruling: taught-abilities.
    @property
    def in_slots(self) -> list[Ability]:
        return [each for key, each in self.working.items() if not self.is_mastered(key) and key not in self.teachers]

    # Ruling: conceal.
    def gains_exp(self, key: str) -> bool:
        if key not in self.working or self.is_mastered(key):
            return False
        if key not in self.teachers:
            return True
        owned_weapons = self.loadout.owned_weapons
        return any(
            id_ not in owned_weapons or not owned_weapons[id_].entry.concealed for id_ in self.loadout.taught[key]
        )

    # Ruling: training.
    def _works(self, key: str) -> bool:
        if self.is_mastered(key):
            return True
        if key in self.teachers:
            return key in self.loadout.taught and not self.unmet(key)
        return key in self.trainings and self.trainings[key].equipped


def abilities_of(character: SalunaCharacter, gear: Belongings, rules: SalunaRules) -> KnownAbilities:
    loadout, borrowed = loadout_of(gear, character.gear, rules.catalog), character.play.borrowed
    return KnownAbilities(character.build.abilities, loadout, rules.catalog, borrowed.abilities if borrowed else ())


def check_abilities(sheet: Sheet, abilities: KnownAbilities) -> None:
    for key, training in abilities.trainings.items():
        path = f"abilities.{key}"
        if ability := sheet.look_up(abilities.catalog.abilities, key, path, "ability"):
            sheet.check_range(f"{path}.exp", f"{ability.name}'s EXP", training.exp, 0)
            if unmet := abilities.unmet(key):
                message = f"{ability.name} needs {listed(unmet)} mastered first."
                sheet.problem("prerequisite", path, message, size=len(unmet))
            if ability.awarded:
                sheet.note("ask_gm", path, f"{ability.name} is a mission's reward. Check that your GM has given it.")
            _check_choice(sheet, ability, training, abilities.catalog)


def _check_choice(sheet: Sheet, ability: Ability, training: Training, catalog: SalunaCatalog) -> None:
    path = f"abilities.{ability.key}.{ability.choice}"
    if ability.choice and not getattr(training, ability.choice):
        sheet.note("missing_choice", path, f"{ability.name}: choose your {ability.choice}.")
    elif ability.choice == "element" and training.element:
        element = sheet.look_up(catalog.elements, training.element, path, "element")
        if element and not element.steel_arts:
            sheet.problem("not_allowed", path, f"A weapon can't take {element.name}. Pick another element.")
