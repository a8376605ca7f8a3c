"""A combatant joined to the rules. Each part is worked out only if an action needs it."""

from functools import cached_property
from typing import Any

from rules.crystallix.catalog.formulas import Terms, character_terms
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.combat.vehicles import Size, vehicle_size
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.attack_rules import playable_attacks
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.crystallix.sheet.gear import MOST_EQUIPPED, Weapon, weapons_of
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses
from rules.fields import in_order
from rules.gear import Belongings, belongings
from rules.play.actors import Actor, Combatant
from rules.sheet import Sheet

CrystallixCombatant = Combatant[CrystallixCharacter]
WINDING_UP = "winding-up"
# Book: Weapons.
DRAWING_AGI = 1


class Fighter:
    def __init__(self, character: CrystallixCharacter, sheet: Sheet, rules: CrystallixRules) -> None:
        self.character, self.sheet, self.rules, self.catalog = character, sheet, rules, rules.catalog

    @cached_property
    def statuses(self) -> Statuses:
        return Statuses.of(self.character.play.statuses, self.catalog)

    @cached_property
    def modifiers(self) -> CharacterModifiers:
        return CharacterModifiers(self.statuses, self.character.gear, self.rules)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.rules.items)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return weapons_of(self.character.gear, self.gear)

    @cached_property
    def terms(self) -> Terms:
        return character_terms(self.sheet.stats)

    @cached_property
    def attacks(self) -> list[BuiltAttack]:
        designs = in_order(self.character.build.attacks)
        return playable_attacks(
            BuiltAttack.of(key, each, self.weapons, self.catalog) for key, each in designs if each.allocated
        )

    @cached_property
    def vehicle(self) -> Size | None:
        return vehicle_size(self.character.gear)

    @property
    def pools(self) -> dict[str, int]:
        return {key: pool.current for key, pool in self.sheet.pools.items()}

    @property
    def agi_saved(self) -> int:
        return self.statuses.number(WINDING_UP, "agi_saved")

    # Ruling: winding-up.
    def needs_winding_up(self, agi: int) -> bool:
        return agi > self.sheet["agi"]

    # Book: Stage 3: The Action.
    def action_costs(self, agi: int) -> dict[str, int]:
        saved = max(self.agi_saved, 0) if self.needs_winding_up(agi) else 0
        return {"agi": max(agi - saved, 0), "actions": 1}

    def draw_weapons(self, actor: Actor[Any], attack: BuiltAttack) -> list[str]:
        """Draw an attack's weapons, putting others away to make room. Return the names of those drawn."""
        drawn = [weapon.name for weapon in attack.weapons if not weapon.equipped]
        if drawn:
            held = [key for key, weapon in self.weapons.items() if weapon.equipped]
            in_hand = list(dict.fromkeys([weapon.id for weapon in attack.weapons] + held))[: MOST_EQUIPPED["weapon"]]
            for key in {*held, *in_hand}:
                actor.change_gear(key, equipped=key in in_hand)
        return drawn


def drawing_agi(attack: BuiltAttack) -> int:
    return DRAWING_AGI * sum(not weapon.equipped for weapon in attack.weapons)
