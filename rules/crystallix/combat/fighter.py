"""A combatant joined to the rules. Each part is worked out only if an action needs it, and once for each sheet."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from rules.crystallix.catalog.elements import DAMAGE_PERCENT
from rules.crystallix.catalog.formulas import Terms, character_terms
from rules.crystallix.character import BattleNotes, CrystallixCharacter, Nature
from rules.crystallix.combat.vehicles import AS_CREATURES, Size, vehicle_size
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.attack_rules import playable_attacks
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.crystallix.sheet.gear import MOST_EQUIPPED, Weapon, weapons_of
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses
from rules.fields import in_order
from rules.gear import Belongings, belongings
from rules.play.actors import Actor, Combatant

T = TypeVar("T")
CrystallixCombatant = Combatant[CrystallixCharacter]
WINDING_UP, DELETE = "winding-up", "delete"
# Book: Weapons.
DRAWING_AGI = 1
NO_NOTES, ORDINARY, NO_STATUSES = BattleNotes(), Nature(), Statuses(())


def remembered(work_out: Callable[["Fighter"], T]) -> Callable[["Fighter"], T]:
    """Keep a result for as long as the sheet stands. It mustn't rest on a pool, a note or a status's rounds."""

    @wraps(work_out)
    def kept(fighter: "Fighter") -> T:
        memo = fighter.combatant.memo
        if work_out not in memo:
            memo[work_out] = work_out(fighter)
        found: T = memo[work_out]
        return found

    return kept


class Fighter:
    def __init__(self, combatant: CrystallixCombatant, rules: CrystallixRules) -> None:
        self.combatant, self.id, self.rules, self.catalog = combatant, combatant.id, rules, rules.catalog
        self.character, self.sheet = combatant.character, combatant.sheet

    def other(self, actor: Actor[Any]) -> "Fighter":
        """Join someone else in the scene to the same rules, as they were when it began."""
        return Fighter(actor.combatant, self.rules)

    @cached_property
    def statuses(self) -> Statuses:
        active = self.character.play.statuses
        return Statuses.of(active, self.catalog) if active else NO_STATUSES

    @property
    @remembered
    def modifiers(self) -> CharacterModifiers:
        return CharacterModifiers(self.statuses, self.character.gear, self.rules)

    @property
    @remembered
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.rules.items)

    @property
    @remembered
    def weapons(self) -> dict[str, Weapon]:
        return weapons_of(self.character.gear, self.gear)

    @property
    @remembered
    def terms(self) -> Terms:
        return character_terms(self.sheet.stats)

    @property
    @remembered
    def attacks(self) -> list[BuiltAttack]:
        designs = in_order(self.character.build.attacks)
        return playable_attacks(
            BuiltAttack.of(key, each, self.weapons, self.catalog) for key, each in designs if each.allocated
        )

    @property
    @remembered
    def vehicle(self) -> Size | None:
        return vehicle_size(self.character.gear)

    @property
    @remembered
    def nature(self) -> Nature:
        nature = self.character.build.nature or ORDINARY
        if self.vehicle is None:
            return nature
        return nature.model_copy(update={"size": AS_CREATURES[self.vehicle], "machine": nature.machine or "military"})

    @property
    @remembered
    def abilities(self) -> frozenset[str]:
        """The `does` of each of its spells and modules, and the `needs` of each of its supers."""
        known = self.character.build.spells
        effects = [each.does for key, each in self.catalog.spells.items() if key in known]
        effects += [module.does for attack in self.attacks for module, _ in attack.modules]
        needs = (each.needs for attack in self.attacks if (each := attack.requirement(self.catalog)))
        return frozenset(filter(None, (*effects, *needs)))

    @property
    @remembered
    def has_full_turn_spell(self) -> bool:
        known = self.character.build.spells
        return any(each.agi == "full-turn" for key, each in self.catalog.spells.items() if key in known)

    @property
    @remembered
    def stopped_by(self) -> str:
        """Say which status keeps it from acting, if one does. All else that asks "can they act?" comes here."""
        stopping = next((each.status for each in self.statuses if each.status.forbids("acting")), None)
        return f"{stopping.name}: {stopping.description}" if stopping else ""

    @property
    def can_act(self) -> bool:
        return self.sheet.pools["hp"].current > 0 and not self.stopped_by

    @property
    @remembered
    def deleted(self) -> str | None:
        """The attack's id, the spell's key or the quirk's id that Delete has taken."""
        delete = self.statuses.get(DELETE)
        return delete.active.choice if delete else None

    @property
    def notes(self) -> BattleNotes:
        return self.character.play.notes or NO_NOTES

    @property
    def pools(self) -> dict[str, int]:
        return {key: pool.current for key, pool in self.sheet.pools.items()}

    @property
    def agi_saved(self) -> int:
        return self.statuses.number(WINDING_UP, "agi_saved")

    # Book: Stage 2: The Turn.
    @property
    def most_actions(self) -> int | None:
        cap = self.rules.house.actions.cap
        return None if cap is None else max(cap, self.sheet["actions"])

    # Ruling: elements.
    def damage_from(self, damage: int, element: str | None) -> int:
        """Give what it takes from this much damage, after any weakness, resistance or immunity."""
        return damage * DAMAGE_PERCENT[self.nature.affinity(element)] // 100

    # Ruling: winding-up.
    def needs_winding_up(self, agi: int) -> bool:
        return agi > self.sheet["agi"]

    # Book: Stage 3: The Action.
    def action_costs(self, agi: int) -> dict[str, int]:
        saved = max(self.agi_saved, 0) if self.needs_winding_up(agi) else 0
        return {"agi": max(agi - saved, 0), "actions": 1}

    def attack_obstacle(self, attack: BuiltAttack) -> str:
        """Say why an attack can't be made just now, whether on its owner's turn or as a parry."""
        if self.deleted == attack.id:
            return f"Delete has taken {attack.title}."
        is_magic = not attack.is_normal and attack.design.source != "tech"
        if is_magic and (cause := self.modifiers.forbidden_by("magic")):
            return f"{cause}: you have no magic."
        dropped = self.modifiers.dropped
        for weapon in attack.weapons:
            if not self.character.gear[weapon.id].quantity:
                return f"You have no {weapon.name} left."
            if dropped and dropped.id == weapon.id:
                return f"{weapon.name} has been knocked away. Pick it up first."
        return ""

    # Book: Vehicles.
    def energy_costs(self, attack: BuiltAttack) -> dict[str, int]:
        if "energy" not in self.sheet.pools:
            return {}
        return {"energy": sum(self.character.gear[weapon.id].energy or 0 for weapon in attack.weapons)}

    def draw_weapons(self, actor: Actor[Any], attack: BuiltAttack) -> list[str]:
        """Draw an attack's weapons, putting others away to make room. Return the names of those drawn."""
        drawn = [weapon.name for weapon in attack.weapons if not weapon.equipped]
        if drawn:
            held = [key for key, weapon in self.weapons.items() if weapon.equipped]
            in_hand = list(dict.fromkeys([weapon.id for weapon in attack.weapons] + held))[: MOST_EQUIPPED["weapon"]]
            for key in {*held, *in_hand} & actor.gear.keys():
                actor.change_gear(key, equipped=key in in_hand)
        return drawn


def drawing_agi(attack: BuiltAttack) -> int:
    return DRAWING_AGI * sum(not weapon.equipped for weapon in attack.weapons)


def abilities_of(combatant: CrystallixCombatant, rules: CrystallixRules) -> frozenset[str]:
    """Give `Fighter.abilities`. Every attack asks it of everyone, so it mustn't have to make a fighter of each."""
    return combatant.remembered("abilities", lambda: Fighter(combatant, rules).abilities)
