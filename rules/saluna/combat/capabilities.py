"""What follows from a character's build, gear and statuses. It is worked out once, and kept while those stand."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from rules.character import ActiveStatus
from rules.gear import Belongings, belongings
from rules.modifiers import Modifiers, Source
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.types import Spell
from rules.saluna.character import SalunaCharacter, SalunaGearEntry
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import KnownAbilities, abilities_of
from rules.saluna.sheet.evaluation import evaluate
from rules.saluna.sheet.origins import origin_sources, traits_of
from rules.saluna.sheet.spells import current_spells, tiers_known
from rules.saluna.sheet.statuses import StatusInForce, in_force, status_sources
from rules.sheet import Sheet

T = TypeVar("T")


class Capabilities:
    """Nothing here may rest on a pool, a name or how long a status has left."""

    def __init__(self, character: SalunaCharacter, rules: SalunaRules, sheet: Sheet | None = None) -> None:
        self._character, self.rules, self._sheet = character, rules, sheet
        self._kept: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = work_out()
        found: T = self._kept[key]
        return found

    def under(self, statuses: Mapping[str, ActiveStatus]) -> "Capabilities":
        """Give the same character with other statuses."""
        character, key = self._character, _untimed(statuses)
        if key == _untimed(character.play.statuses):
            return self

        def changed() -> Capabilities:
            play = character.play.model_copy(update={"statuses": dict(statuses)})
            return Capabilities(character.model_copy(update={"play": play}), self.rules)

        return self.remembered(key, changed)

    def swapping(self, kind: str, entry: SalunaGearEntry | None = None) -> "Capabilities":
        """Give the same character with all gear of a kind put away, and this equipped in its place."""

        def changed() -> Capabilities:
            gear = {key: each for key, each in self._character.gear.items() if self.gear[key].kind != kind}
            gear |= {"in-hand": entry} if entry else {}
            return Capabilities(self._character.model_copy(update={"gear": gear}), self.rules)

        return self.remembered(("swapping", kind, entry and entry.name), changed)

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            self._sheet = evaluate(self._character, self.rules)
        return self._sheet

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self._character.gear, self.rules.items)

    @cached_property
    def abilities(self) -> KnownAbilities:
        return abilities_of(self._character, self.gear, self.rules)

    @cached_property
    def traits(self) -> tuple[str, ...]:
        return traits_of(self._character.build, self.rules.catalog)

    @cached_property
    def when(self) -> tuple[str, ...]:
        return self.abilities.loadout.circumstances

    @cached_property
    def _lasting(self) -> list[Source]:
        return origin_sources(self._character.build, self.rules.catalog) + self.abilities.sources

    @cached_property
    def in_force(self) -> list[StatusInForce]:
        actives = self._character.play.statuses
        return in_force(actives.values(), self.rules.catalog, self._lasting, self.when) if actives else []

    @cached_property
    def statuses(self) -> list[Status]:
        return [each.status for each in self.in_force]

    @cached_property
    def compulsions(self) -> dict[str, str]:
        """Map each way in which statuses compel the character to the name of the first that does."""
        return {status.compels: status.name for status in reversed(self.statuses) if status.compels}

    @cached_property
    def modifiers(self) -> Modifiers:
        return Modifiers(self._lasting + status_sources(self.in_force))

    @cached_property
    def tiers(self) -> dict[str, int]:
        return tiers_known(self.abilities.working.values())

    @cached_property
    def spells(self) -> dict[str, Spell]:
        """Give the known and the borrowed spells, lowest number first."""
        tiers, borrowed = self.tiers, self._character.play.borrowed
        lent = borrowed.spells if borrowed else ()
        if not (tiers or lent):
            return {}
        known = (
            each for each in current_spells(self.rules) if each.tier <= tiers.get(each.school, 0) or each.key in lent
        )
        return {spell.key: spell for spell in sorted(known, key=lambda spell: spell.number)}

    @cached_property
    def automatic_spells(self) -> list[Spell]:
        return [spell for spell in self.spells.values() if spell.automatic]


def _untimed(statuses: Mapping[str, ActiveStatus]) -> Hashable:
    return tuple((each.status, each.levels, each.choice) for each in statuses.values() if each.rounds != 0)
