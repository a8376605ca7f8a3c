"""A character as the actions see them."""

from functools import cached_property
from typing import Any

from rules.gear import Belongings, belongings
from rules.play.actors import Actor, Combatant
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.types import Job, SalunaRules, Spell
from rules.saluna.character import SalunaCharacter
from rules.saluna.sheet.abilities import Repertoire
from rules.saluna.sheet.evaluation import repertoire_of
from rules.saluna.sheet.loadout import SHIELD_BASH
from rules.saluna.sheet.origins import traits_of
from rules.saluna.sheet.spells import current_spells, tiers_known
from rules.saluna.sheet.statuses import BREAK_COUNTERS, in_force
from rules.sheet import Part, Stat

FOLLOW_THE_DICE = (BREAK_COUNTERS, "Steelskin")


class Fighter:
    """As they were when the action began. Nothing is worked out until an action asks for it."""

    def __init__(self, who: Combatant[Any] | Actor[Any], rules: SalunaRules, *, in_battle: bool = False) -> None:
        self.in_battle = in_battle
        self.character: SalunaCharacter = who.character
        self.sheet, self.rules, self.catalog = who.sheet, rules, rules.catalog

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.rules.items)

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.character, self.gear, self.rules)

    @cached_property
    def statuses(self) -> list[Status]:
        return [state.status for state in in_force(self.character.play.statuses.values(), self.catalog)]

    @cached_property
    def tiers(self) -> dict[str, int]:
        return tiers_known(self.repertoire.working.values())

    @cached_property
    def spells(self) -> list[Spell]:
        """Those known, lowest number first."""
        known = (spell for spell in current_spells(self.rules) if spell.tier <= self.tiers.get(spell.school, 0))
        return sorted(known, key=lambda spell: spell.number)

    @cached_property
    def riders(self) -> list[Spell]:
        return [spell for spell in self.spells if spell.rider]

    @property
    def job(self) -> Job | None:
        return self.catalog.jobs.get(self.character.build.job or "")

    def knows(self, ability: str) -> bool:
        return ability in self.repertoire.working

    def has_trait(self, trait: str) -> bool:
        return trait in traits_of(self.character.build, self.catalog)

    def stopped_by(self, what: str) -> Status | None:
        return next((status for status in self.statuses if what in status.prevents), None)

    def is_weak_to(self, element: str | None) -> bool:
        return any(element in status.weak_to for status in self.statuses)

    @property
    def can_bash(self) -> bool:
        return self.knows(SHIELD_BASH) and self.repertoire.loadout.has_shield

    def dice(self, perimeter: str) -> int:
        return max(self.sheet[perimeter], 0)

    def held(self, pool: str) -> int:
        return self.sheet.pools[pool].current if pool in self.sheet.pools else 0

    def percent(self, stat: str) -> int:
        """Of a chance that only a status puts on the sheet."""
        return self.sheet[stat] if stat in self.sheet.stats else 0

    def with_dice(self, perimeter: str) -> list[Part]:
        """Added to every total of that perimeter's dice, whatever they are rolled for."""
        return [part for part in self.sheet.stats[f"{perimeter}_check"].parts if part.label in FOLLOW_THE_DICE]

    def bonus(self, total: str, perimeter: str) -> Stat:
        """Added to that total when this perimeter rolls it, as Power does a Parry."""
        own = [part for part in self.sheet.stats[total].parts if part.label not in FOLLOW_THE_DICE]
        return Stat("Bonus", signed=True).include(own + self.with_dice(perimeter))

    def figures(self, perimeter: str, bonus: Stat) -> list[Stat]:
        return [self.sheet.stats[perimeter], *([bonus] if bonus.value else [])]
