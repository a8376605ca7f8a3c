"""A combatant joined to the rules. Each part is worked out only if an action needs it."""

from functools import cached_property
from typing import Any

from rules.crystallix.catalog.formulas import Terms, character_terms
from rules.crystallix.catalog.types import CrystallixRules
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.combat.vehicles import Size, vehicle_size
from rules.crystallix.conditions import Conditions
from rules.crystallix.move import Move
from rules.crystallix.sheet.attack_rules import playable_moves
from rules.crystallix.sheet.gear import MOST_EQUIPPED, Weapon, armory
from rules.fields import in_order
from rules.gear import Belongings, belongings
from rules.play.actors import Actor
from rules.sheet import Sheet

DRAWING_AGI = 1


class Fighter:
    def __init__(self, character: CrystallixCharacter, sheet: Sheet, rules: CrystallixRules) -> None:
        self.character, self.sheet, self.rules, self.catalog = character, sheet, rules, rules.catalog

    @cached_property
    def conditions(self) -> Conditions:
        return Conditions.of(self.character.play.statuses, self.catalog)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.rules.items)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return armory(self.character.gear, self.gear)

    @cached_property
    def terms(self) -> Terms:
        return character_terms(self.sheet.stats)

    @cached_property
    def moves(self) -> list[Move]:
        attacks = in_order(self.character.build.attacks)
        return playable_moves(Move.of(key, each, self.weapons, self.catalog) for key, each in attacks if each.allocated)

    @cached_property
    def vehicle(self) -> Size | None:
        return vehicle_size(self.character.gear)

    @property
    def pools(self) -> dict[str, int]:
        return {key: pool.current for key, pool in self.sheet.pools.items()}

    def needs_winding_up(self, agi: int) -> bool:
        return agi > self.sheet["agi"]

    def action_costs(self, agi: int) -> dict[str, int]:
        saved = max(self.conditions.total("agi_saved"), 0) if self.needs_winding_up(agi) else 0
        return {"agi": max(agi - saved, 0), "actions": 1}

    def draw_weapons(self, actor: Actor[Any], move: Move) -> list[str]:
        """Puts others away to make room. Gives the names of those drawn."""
        drawn = [weapon.name for weapon in move.weapons if not weapon.equipped]
        if drawn:
            held = [key for key, weapon in self.weapons.items() if weapon.equipped]
            in_hand = list(dict.fromkeys([weapon.id for weapon in move.weapons] + held))[: MOST_EQUIPPED["weapon"]]
            for key in {*held, *in_hand}:
                actor.change_gear(key, equipped=key in in_hand)
        return drawn


def drawing_agi(move: Move) -> int:
    return DRAWING_AGI * sum(not weapon.equipped for weapon in move.weapons)
