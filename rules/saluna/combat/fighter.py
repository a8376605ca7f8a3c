"""A combatant joined to Saluna's rules."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

from rules.dice_pools import DicePool
from rules.gear import Belongings, belongings
from rules.modifiers import Modifier, Modifiers, Source
from rules.play.actors import Actor, Combatant, Scene
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.modifiers import SHOWN_IN
from rules.saluna.catalog.types import Job, SalunaCatalog, Spell
from rules.saluna.character import SalunaCharacter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import KnownAbilities, abilities_of
from rules.saluna.sheet.origins import origin_sources, traits_of
from rules.saluna.sheet.pools import HEALTH
from rules.saluna.sheet.spells import current_spells, tiers_known
from rules.saluna.sheet.stats import house_numbers
from rules.saluna.sheet.statuses import StatusInForce, in_force, status_sources
from rules.sheet import Part, Stat


class Fighter:
    """A combatant as they were when the action began. Nothing is worked out until it is asked for."""

    def __init__(self, who: Combatant[Any] | Actor[Any], rules: SalunaRules, *, in_battle: bool = False) -> None:
        self.in_battle = in_battle
        self.character: SalunaCharacter = who.character
        self.sheet, self.rules, self.catalog = who.sheet, rules, rules.catalog
        self._actives = self.character.play.statuses

    @classmethod
    def now(cls, actor: Actor[Any], rules: SalunaRules) -> Self:
        """Count the statuses that the action under way has given or ended, too."""
        fighter = cls(actor, rules)
        fighter._actives = dict(actor.statuses)
        return fighter

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.rules.items)

    @cached_property
    def abilities(self) -> KnownAbilities:
        return abilities_of(self.character, self.gear, self.rules)

    @cached_property
    def _lasting(self) -> list[Source]:
        return origin_sources(self.character.build, self.catalog) + self.abilities.sources

    @cached_property
    def _when(self) -> tuple[str, ...]:
        return self.abilities.loadout.circumstances

    @cached_property
    def _in_force(self) -> list[StatusInForce]:
        return in_force(self._actives.values(), self.catalog, self._lasting, self._when) if self._actives else []

    @property
    def statuses(self) -> list[Status]:
        return [each.status for each in self._in_force]

    @cached_property
    def modifiers(self) -> Modifiers:
        return Modifiers(self._lasting + status_sources(self._in_force))

    @cached_property
    def tiers(self) -> dict[str, int]:
        return tiers_known(self.abilities.working.values())

    @cached_property
    def spells(self) -> list[Spell]:
        """List the known spells, lowest number first."""
        known = (spell for spell in current_spells(self.rules) if spell.tier <= self.tiers.get(spell.school, 0))
        return sorted(known, key=lambda spell: spell.number)

    @cached_property
    def automatic_spells(self) -> list[Spell]:
        return [spell for spell in self.spells if spell.automatic]

    @property
    def job(self) -> Job | None:
        return self.catalog.jobs.get(self.character.build.job or "")

    def knows(self, ability: str) -> bool:
        return ability in self.abilities.working

    def modifiers_on(self, stat: str, element: str | None = None) -> list[tuple[Modifier, Source]]:
        return self.modifiers.on(stat, (*self._when, element or ""))

    def modified(self, stat: str, base: int, element: str | None = None) -> int:
        """Work out a number that counts only in a fight. It is never below 0."""
        if stat not in self.modifiers:
            return base
        when = (*self._when, element or "")
        if self.modifiers.forbidden_by(stat, when):
            return 0
        return max(self.modifiers.value(stat, base, house_numbers(self.rules.house), when), 0)

    def forbidden_by(self, what: str) -> str:
        """Name the entry that forbids this, or give an empty string."""
        return self.modifiers.forbidden_by(what, self._when)

    # Book: Elemental Affinity.
    def is_weak_to(self, element: str | None) -> bool:
        return element is not None and self.modified("weakness", 0, element) > 0

    # Book: Umbrian.
    @property
    def is_fragile(self) -> bool:
        """A weapon's critical breaks an Umbrian's mask, which takes all their Health."""
        return "fragility" in traits_of(self.character.build, self.catalog)

    def dice(self, perimeter: str) -> int:
        return max(self.sheet[perimeter], 0)

    def held(self, pool: str) -> int:
        return self.sheet.pools[pool].current if pool in self.sheet.pools else 0

    def stat_or_0(self, stat: str) -> int:
        return self.sheet[stat] if stat in self.sheet.stats else 0

    def on_every_total(self, perimeter: str) -> list[Part]:
        """List what is added to that perimeter's dice, whatever they are rolled for."""
        return self._parts(f"{perimeter}_totals")

    def _parts(self, stat: str) -> list[Part]:
        if stat not in self.modifiers:
            return []
        return self.modifiers.parts(stat, house_numbers(self.rules.house), self._when)

    def bonus(self, total: str, perimeter: str) -> Stat:
        """Work out a total's bonus when this perimeter rolls it, as Power does for a Parry."""
        # The sheet shows each total as its usual perimeter would roll it.
        usual = [part for key, shown in SHOWN_IN.items() if total in shown for part in self._parts(key)]
        own = [part for part in self.sheet.stats[total].parts if part not in usual]
        return Stat("Bonus", signed=True).include(own + self.on_every_total(perimeter))

    def pool(self, perimeter: str, total: str) -> DicePool:
        return DicePool(self.dice(perimeter), self.bonus(total, perimeter).value)

    def figures(self, perimeter: str, bonus: Stat) -> list[Stat]:
        return [self.sheet.stats[perimeter], *([bonus] if bonus.value else [])]


def statuses_on(actor: Actor[Any] | None, rules: SalunaRules) -> list[Status]:
    return Fighter.now(actor, rules).statuses if actor and actor.statuses else []


def is_down(actor: Actor[Any]) -> bool:
    return actor.pools[HEALTH] <= 0


def end_statuses(scene: Scene, actor: Actor[Any], catalog: SalunaCatalog, ends: Callable[[Status], bool]) -> None:
    if actor.statuses:
        known = catalog.all_statuses()
        for active in actor.end_statuses(lambda active: active.status in known and ends(known[active.status])):
            scene.say(f"{known[active.status].name} ends.")
