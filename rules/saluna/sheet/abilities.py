"""Abilities: which are mastered, which work just now, and how fast each is learned."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.arithmetic import round_up
from rules.saluna.catalog.types import Ability, Element, Job, SalunaCatalog, SalunaRules
from rules.saluna.character import Training
from rules.saluna.sheet.loadout import Loadout
from rules.sheet import Sheet
from rules.wording import listed

MASTERY = 100
STEEL_ARTS = "steel-arts"


def learning_rate(ability: Ability, job: Job | None) -> Fraction:
    if job and ability.type == job.quick_at:
        return Fraction(2)
    return Fraction(1, 2) if job and ability.type == job.slow_at else Fraction(1)


def exp_gained(ability: Ability, job: Job | None, battle_exp: int = 0) -> int:
    """For one successful use if the ability has a set EXP, and otherwise for a battle."""
    return round_up((ability.set_exp or battle_exp) * learning_rate(ability, job))


def price_of(ability: Ability, rules: SalunaRules) -> int:
    """What gear teaches or a mission awards is never bought."""
    return 0 if ability.awarded or ability.key in rules.catalog.teachers() else rules.house.ability_price


@dataclass(frozen=True)
class Repertoire:
    """One character's abilities. Its methods take keys that the catalog has."""

    trainings: Mapping[str, Training]
    loadout: Loadout
    catalog: SalunaCatalog

    @cached_property
    def teachers(self) -> dict[str, str]:
        return self.catalog.teachers()

    @cached_property
    def working(self) -> dict[str, Ability]:
        begun = self.trainings.keys() | self.loadout.lessons.keys()
        return {key: ability for key, ability in self.catalog.abilities.items() if key in begun and self._works(key)}

    def exp(self, key: str) -> int:
        return self.trainings[key].exp if key in self.trainings else 0

    def is_mastered(self, key: str) -> bool:
        return self.exp(key) >= MASTERY

    def unmet(self, key: str) -> list[str]:
        """The names of the prerequisites still to master."""
        abilities = self.catalog.abilities
        return [abilities[need].name for need in abilities[key].needs if not self.is_mastered(need)]

    @cached_property
    def steel(self) -> Element | None:
        """What Steel Arts gives this character's weapons."""
        imbues = STEEL_ARTS in self.working and self.loadout.weapons
        return self.catalog.elements.get(self.trainings[STEEL_ARTS].element or "") if imbues else None

    def takes_slot(self, key: str) -> bool:
        return key in self.working and not self.is_mastered(key) and key not in self.teachers

    def gains_exp(self, key: str) -> bool:
        if key not in self.working or self.is_mastered(key):
            return False
        if key not in self.teachers:
            return True
        arms = self.loadout.arms
        return any(id_ not in arms or not arms[id_].entry.concealed for id_ in self.loadout.lessons[key])

    def _works(self, key: str) -> bool:
        if self.is_mastered(key):
            return True
        if key in self.teachers:
            return key in self.loadout.lessons and not self.unmet(key)
        return key in self.trainings and self.trainings[key].equipped


def evaluate_abilities(sheet: Sheet, repertoire: Repertoire) -> None:
    for key, training in repertoire.trainings.items():
        path = f"abilities.{key}"
        if ability := sheet.look_up(repertoire.catalog.abilities, key, path, "ability"):
            sheet.check_range(f"{path}.exp", f"{ability.name}'s EXP", training.exp, 0)
            if unmet := repertoire.unmet(key):
                message = f"{ability.name} needs {listed(unmet)} mastered first."
                sheet.problem("prerequisite", path, message, size=len(unmet))
            if ability.awarded:
                sheet.note("ask_gm", path, f"{ability.name} is a mission's reward. Check that your GM has given it.")
            _check_choice(sheet, ability, training, repertoire.catalog)

    for ability in repertoire.working.values():
        unarmored = ability.grants_unarmored if repertoire.loadout.unarmored else {}
        for stat, bonus in (*ability.grants.items(), *unarmored.items()):
            sheet.stats[stat].add(ability.name, bonus)


def _check_choice(sheet: Sheet, ability: Ability, training: Training, catalog: SalunaCatalog) -> None:
    path = f"abilities.{ability.key}.{ability.choice}"
    if ability.choice and not getattr(training, ability.choice):
        sheet.note("missing_choice", path, f"{ability.name}: choose your {ability.choice}.")
    elif ability.choice == "element" and training.element:
        element = sheet.look_up(catalog.elements, training.element, path, "element")
        if element and not element.steel_arts:
            sheet.problem("not_allowed", path, f"A weapon can't take {element.name}. Pick another element.")
