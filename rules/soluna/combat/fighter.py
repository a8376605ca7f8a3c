"""A combatant joined to the rules: what they can use, and what stops them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.dice_pools import DicePool
from rules.gear import Belonging, Belongings, belongings, equipped
from rules.modifiers import Modifiers
from rules.play.actors import Actor, Combatant
from rules.sheet import Sheet
from rules.soluna.character import USUAL_SIZE, SolunaBuild, SolunaCharacter
from rules.soluna.combat.checks import roll_of
from rules.soluna.combat.weapons import Weapon, weapons_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.gear import working_gear
from rules.soluna.sheet.stats import healing_of
from rules.soluna.sheet.statuses import modifiers_in_force

UMBRIAN = "umbrian"


@dataclass(frozen=True)
class Fighter:
    """All of this rests on the sheet, so it has no name, no pools and no timing."""

    build: SolunaBuild
    sheet: Sheet
    gear: Belongings
    """Only the gear that works."""
    modifiers: Modifiers
    statuses: frozenset[str]
    rules: SolunaRules

    @staticmethod
    def of(who: Combatant[Any] | Actor[Any], rules: SolunaRules) -> "Fighter":
        """Give an actor as it was when the action began."""
        combatant = who.combatant if isinstance(who, Actor) else who
        return combatant.remembered(Fighter, lambda: Fighter.made(combatant.character, combatant.sheet, rules))

    @staticmethod
    def made(character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> "Fighter":
        gear = working_gear(belongings(character.gear, rules.items), character.build, rules.catalog)
        actives = character.play.statuses.values()
        statuses = frozenset(active.status for active in actives if active.rounds != 0)
        return Fighter(character.build, sheet, gear, modifiers_in_force(actives, gear, rules.catalog), statuses, rules)

    def forbidden(self, *bans: str) -> str:
        """Name the status or the gear that forbids any of these."""
        return next(filter(None, map(self.modifiers.forbidden_by, bans)), "")

    def can_act(self, actor: Actor[Any]) -> bool:
        """Tell whether they are neither down, frozen nor held. The actor has the health that is left now."""
        return actor.pools["health"] > 0 and not self.forbidden("actions", "main_actions")

    def roll(self, key: str) -> DicePool:
        return roll_of(self.sheet, key)

    # Ruling: sizes-of-creatures.
    @property
    def size(self) -> str:
        return self.build.size if self.build.size and self.build.size in self.rules.catalog.sizes else USUAL_SIZE

    def sizes_below(self, size: str) -> int:
        """Count how many sizes smaller than this one the fighter is. It is negative if they are larger."""
        order = list(self.rules.catalog.sizes)
        return order.index(size) - order.index(self.size)

    @property
    def legs(self) -> int:
        return 1 if self.build.legs is None else self.build.legs

    @property
    def is_umbrian(self) -> bool:
        return UMBRIAN in self.build.race.casefold()

    @cached_property
    def weapons(self) -> Mapping[str, Weapon]:
        """Give each way to attack, by the key of its action."""
        return {each.key: each for each in weapons_of(self.gear, self.sheet, self.modifiers, self.size, self.rules)}

    @property
    def held_weapons(self) -> list[Belonging]:
        return equipped(self.gear, "weapon")

    @property
    def stowed_weapons(self) -> list[Belonging]:
        return [each for each in self.gear.values() if each.kind == "weapon" and each.uses_left and not each.equipped]

    # Book: Grappling.
    @property
    def grappling_reach(self) -> int:
        return max(weapon.reach for weapon in self.weapons.values() if weapon.is_melee)

    # Ruling: slots.
    @cached_property
    def at_hand(self) -> frozenset[str]:
        """Give the ids of the gear in the armor's slots."""
        stowed = {each.id for each in self.stowed_weapons}
        fitting = [key for key, each in self.gear.items() if key in stowed or healing_of(each, self.rules)]
        return frozenset(fitting[: max(self.modifiers.value("slots"), 0)])
