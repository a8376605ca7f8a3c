"""A combatant joined to Saluna's rules. Dice, immunities and being able to act are all asked here."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, Self

from rules.dice_pools import DicePool
from rules.gear import Belongings
from rules.modifiers import Modifier, Modifiers, Source
from rules.play.actors import Actor, Combatant, Scene
from rules.saluna.catalog.effects import Status
from rules.saluna.catalog.modifiers import SHOWN_IN
from rules.saluna.catalog.types import Job, SalunaCatalog, Spell
from rules.saluna.character import SalunaCharacter, SalunaGearEntry
from rules.saluna.combat.capabilities import Capabilities
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import KnownAbilities
from rules.saluna.sheet.pools import HEALTH
from rules.saluna.sheet.stats import SPACES, house_numbers
from rules.sheet import Part, Sheet, Stat


class Fighter:
    """A combatant as they were when the action began."""

    def __init__(self, who: Combatant[Any], rules: SalunaRules, *, in_battle: bool = False) -> None:
        self.id, self.in_battle, self.unrevealed = who.id, in_battle, who.unrevealed
        self.character: SalunaCharacter = who.character
        self.rules, self.catalog, self.pools = rules, rules.catalog, who.sheet.pools
        self.can: Capabilities = who.memo.get(Capabilities) or who.remembered(
            Capabilities, lambda: Capabilities(who.character, rules, who.sheet)
        )
        self._levels: Mapping[str, int] | None = None

    @classmethod
    def now(cls, actor: Actor[Any], rules: SalunaRules) -> Self:
        """Count what the action under way has done to their statuses and pools, too."""
        fighter = cls(actor.combatant, rules)
        fighter._levels = actor.pools
        if actor.statuses != actor.character.play.statuses:
            fighter.can = fighter.can.under(actor.statuses)
        return fighter

    def swapping(self, kind: str, entry: SalunaGearEntry | None = None) -> Self:
        """Count this gear, or none, in place of all that they have of its kind."""
        other = copy(self)
        other.can = self.can.swapping(kind, entry)
        return other

    @property
    def sheet(self) -> Sheet:
        """Read only stats from this. `held` and `pools` have the pools."""
        return self.can.sheet

    @property
    def gear(self) -> Belongings:
        return self.can.gear

    @property
    def abilities(self) -> KnownAbilities:
        return self.can.abilities

    @property
    def statuses(self) -> list[Status]:
        return self.can.statuses

    @property
    def modifiers(self) -> Modifiers:
        return self.can.modifiers

    @property
    def spells(self) -> Mapping[str, Spell]:
        return self.can.spells

    @property
    def job(self) -> Job | None:
        return self.catalog.jobs.get(self.character.build.job or "")

    def knows(self, ability: str) -> bool:
        return ability in self.can.abilities.usable

    def modifiers_on(self, stat: str, element: str | None = None) -> list[tuple[Modifier, Source]]:
        return self.can.modifiers.on(stat, (*self.can.when, element or ""))

    def modified(self, stat: str, base: int, element: str | None = None) -> int:
        """Work out a number that counts only in a fight. It is never below 0."""
        modifiers = self.can.modifiers
        if stat not in modifiers:
            return base
        when = (*self.can.when, element or "")
        if modifiers.forbidden_by(stat, when):
            return 0
        return max(modifiers.value(stat, base, house_numbers(self.rules.house), when), 0)

    def forbidden_by(self, what: str) -> str:
        """Name the entry that forbids this, or give an empty string."""
        return self.can.modifiers.forbidden_by(what, self.can.when)

    # Ruling: helpless.
    @property
    def can_act(self) -> bool:
        """Tell whether they can use an ability, on their own turn or in answer to someone."""
        return self.held(HEALTH) > 0 and not self.forbidden_by("actions")

    def can_use(self, ability: str) -> bool:
        return self.knows(ability) and self.can_act

    @property
    def movement_obstacle(self) -> str:
        if name := self.forbidden_by("movement"):
            return f"{name}: you can't move."
        return "" if self.sheet[SPACES] > 0 else "You are slowed to a standstill."

    # Book: Elemental Affinity.
    def is_weak_to(self, element: str | None) -> bool:
        return element is not None and self.modified("weakness", 0, element) > 0

    # Ruling: immunity.
    def immune_by(self, element: str | None) -> str:
        """Name what makes them ignore or absorb this element, so that nothing which it carries takes hold."""
        for modifier, source in self.modifiers_on("elemental_damage", element) if element else ():
            if modifier.when == element and (modifier.operation == "forbid" or modifier.changed(1) < 0):
                return source.name
        return ""

    # Book: Umbrian.
    @property
    def is_fragile(self) -> bool:
        """A weapon's critical breaks an Umbrian's mask, which takes all their Health."""
        return "fragility" in self.can.traits

    @property
    def is_machine(self) -> bool:
        return "machine" in self.can.traits

    @property
    def is_lucky(self) -> bool:
        return self.stat_or_0("luck") > 0

    @property
    def reflects(self) -> bool:
        return any(status.reflects for status in self.can.statuses)

    def dice(self, perimeter: str) -> int:
        return max(self.can.sheet[perimeter], 0)

    def held(self, pool: str) -> int:
        if self._levels is not None:
            return self._levels.get(pool, 0)
        return self.pools[pool].current if pool in self.pools else 0

    def stat_or_0(self, stat: str) -> int:
        found = self.can.sheet.stats.get(stat)
        return found.value if found else 0

    def on_every_total(self, perimeter: str) -> list[Part]:
        """List what is added to that perimeter's dice, whatever they are rolled for."""
        return self._parts(f"{perimeter}_totals")

    def _parts(self, stat: str, *when: str) -> list[Part]:
        if stat not in self.can.modifiers:
            return []
        return self.can.modifiers.parts(stat, house_numbers(self.rules.house), (*self.can.when, *when))

    def bonus(self, total: str, perimeter: str) -> Stat:
        """Work out a total's bonus when this perimeter rolls it, as Power does for a Parry."""
        # The sheet shows each total as its usual perimeter would roll it.
        usual = [part for key, shown in SHOWN_IN.items() if total in shown for part in self._parts(key)]
        own = [part for part in self.sheet.stats[total].parts if part not in usual]
        return Stat("Bonus", signed=True).include(own + self.on_every_total(perimeter))

    def pool(self, perimeter: str, total: str) -> DicePool:
        return self.can.remembered(
            (perimeter, total), lambda: DicePool(self.dice(perimeter), self.bonus(total, perimeter).value)
        )

    # Book: Steelskin.
    # Ruling: steel-gifts.
    def defence_pool(self, perimeter: str, *, pierced: bool = False) -> DicePool:
        """Give the dice that meet an attack. Where it ignores armour, Steelskin counts even behind a shield."""
        if not (pierced and perimeter == "toughness"):
            return self.pool(perimeter, "defense_bonus")
        bare = self.swapping("armor")
        dice, bonus = bare.pool(perimeter, "defense_bonus")
        usual, unarmored = (
            sum(part.value for part in bare._parts("toughness_totals", *when)) for when in ((), ("unarmored",))
        )
        return DicePool(dice, bonus + unarmored - usual)

    @property
    def counter_bonus(self) -> int:
        """Give what a counter adds beyond the bonus to all magic."""
        return sum(part.value for part in self._parts("counter_bonus"))

    def figures(self, perimeter: str, bonus: Stat) -> list[Stat]:
        return [self.sheet.stats[perimeter], *([bonus] if bonus.value else [])]


def statuses_on(actor: Actor[Any] | None, rules: SalunaRules) -> list[Status]:
    return Fighter.now(actor, rules).statuses if actor and actor.statuses else []


def is_down(actor: Actor[Any]) -> bool:
    return actor.pools[HEALTH] <= 0


def end_statuses(scene: Scene, actor: Actor[Any], catalog: SalunaCatalog, ends: Callable[[Status], bool]) -> None:
    if actor.statuses:
        known = catalog.all_statuses()
        ended = actor.end_statuses(lambda active: active.status in known and ends(known[active.status]))
        for key in dict.fromkeys(active.status for active in ended):
            scene.say(f"{known[key].name} ends.")
