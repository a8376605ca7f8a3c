"""What is equipped, what it adds, how it may be held, and the slots that it shares with abilities."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rules.dice_pools import SIDES
from rules.gear import Belonging, Belongings
from rules.modifiers import Source
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.catalog.types import Ability, Armor, Consumable, Goods, SalunaCatalog, Weapon, WeaponFamily
from rules.saluna.character import SalunaGearEntry
from rules.saluna.sheet.stats import SLOTS, stop_speed_at_1
from rules.sheet import Budget, Part, ProblemCode, Sheet, Stat
from rules.wording import counted

CONCEAL, DUAL_GRASP = "conceal", "dual-grasp"


# Ruling: hands.
MOST_EQUIPPED = {"weapon": 2, "shield": 1, "armor": 1}
KINDS = {"weapon": "Weapon", "shield": "Shield", "armor": "Armour", "item": "Item"}
SHIELD_BASH = "shield-bash"
# Ruling: custom-weapons.
NO_FAMILY = WeaponFamily(key="none", name="No family")


@dataclass(frozen=True, slots=True)
class OwnedWeapon:
    """A weapon, with its family's values filled in."""

    id: str
    name: str
    entry: SalunaGearEntry
    family: WeaponFamily
    dual: bool
    no_shield: bool
    range: int
    critical: int


# Book: Weapons.
def weapon_of(belonging: Belonging, entry: SalunaGearEntry, catalog: SalunaCatalog) -> OwnedWeapon:
    row = belonging.item if isinstance(belonging.item, Weapon) else None
    family = catalog.weapon_families.get((row.family if row else entry.family) or "", NO_FAMILY)
    return OwnedWeapon(
        belonging.id,
        belonging.name,
        entry,
        family,
        dual=row.dual if row and row.dual is not None else family.dual,
        no_shield=row.no_shield if row else entry.no_shield,
        range=entry.range or (row.range if row else None) or family.range or 1,
        critical=entry.critical or (row.critical if row else None) or family.critical,
    )


class HandProblem(NamedTuple):
    rule: str
    message: str
    size: int = 1


@dataclass(frozen=True)
class Loadout:
    equipped: list[Belonging]
    owned_weapons: Mapping[str, OwnedWeapon]
    """Every weapon owned, by gear id."""

    def of_kind(self, kind: str) -> list[Belonging]:
        return [belonging for belonging in self.equipped if belonging.kind == kind]

    @cached_property
    def weapons(self) -> list[OwnedWeapon]:
        return [self.owned_weapons[belonging.id] for belonging in self.of_kind("weapon")]

    @cached_property
    def ammunition(self) -> list[str]:
        """List the kinds that the wielded weapons fire."""
        return sorted({weapon.family.ammunition for weapon in self.weapons if weapon.family.ammunition})

    @cached_property
    def melee_reach(self) -> int:
        return max((weapon.range for weapon in self.weapons if not weapon.family.ammunition), default=1)

    def wields(self, kind: Literal["melee", "ranged"]) -> bool:
        return any(bool(weapon.family.ammunition) == (kind == "ranged") for weapon in self.weapons)

    @cached_property
    def has_shield(self) -> bool:
        return bool(self.of_kind("shield"))

    @property
    def circumstances(self) -> tuple[str, ...]:
        """List those that a modifier's `when` can name and that hold."""
        return () if self.has_shield or self.of_kind("armor") else ("unarmored",)

    @cached_property
    def taught(self) -> dict[str, list[str]]:
        """Map each ability that this gear teaches to the ids of its teachers."""
        taught: dict[str, list[str]] = {}
        for belonging in self.equipped:
            if ability := self.taught_by(belonging):
                taught.setdefault(ability, []).append(belonging.id)
        return taught

    @property
    def sources(self) -> list[Source]:
        items = ((each.name, each.item) for each in self.equipped)
        return [Source(name, item.modifiers) for name, item in items if isinstance(item, Goods) and item.modifiers]

    # Book: Weapons.
    # Book: Armor and Shields.
    def taught_by(self, belonging: Belonging) -> str | None:
        if belonging.kind == "weapon":
            return self.owned_weapons[belonging.id].family.teaches
        if isinstance(belonging.item, Armor):
            return belonging.item.teaches
        return SHIELD_BASH if belonging.kind == "shield" else None

    # Ruling: hands.
    def problems(self) -> Iterator[HandProblem]:
        for kind, most in MOST_EQUIPPED.items():
            if (excess := len(self.of_kind(kind)) - most) > 0:
                yield HandProblem(
                    kind, f"There is room for only {counted(most, KINDS[kind].lower())} at a time.", excess
                )
        paired = len(self.weapons) > 1
        if paired and (single := [weapon.name for weapon in self.weapons if not weapon.dual]):
            yield HandProblem("dual", f"{single[0]} can't be wielded with another weapon.", len(single))
        if self.has_shield and paired:
            yield HandProblem("hands", "Two weapons leave no hand for a shield.")
        elif self.has_shield and self.weapons and self.weapons[0].no_shield:
            yield HandProblem("hands", f"{self.weapons[0].name} leaves no hand for a shield.")


class Obstacle(NamedTuple):
    code: ProblemCode
    message: str


def loadout_of(gear: Belongings, entries: Mapping[str, SalunaGearEntry], catalog: SalunaCatalog) -> Loadout:
    owned_weapons = {
        id_: weapon_of(belonging, entries[id_], catalog)
        for id_, belonging in gear.items()
        if belonging.kind == "weapon"
    }
    return Loadout([belonging for belonging in gear.values() if belonging.equipped], owned_weapons)


def ammunition_in(gear: Belongings, kind: str) -> list[Belonging]:
    return [each for each in gear.values() if isinstance(each.item, Consumable) and each.item.ammunition == kind]


def shots_in(gear: Belongings, kind: str) -> int:
    return sum(each.uses_left for each in ammunition_in(gear, kind))


# Book: Conceal.
def conceal_obstacle(weapon: OwnedWeapon, loadout: Loadout, working: Collection[str]) -> Obstacle | None:
    if weapon.no_shield:
        return Obstacle("not_allowed", "Only a one-handed weapon can be concealed.")
    if CONCEAL not in working:
        return Obstacle("prerequisite", "Hiding it takes Conceal, which daggers teach.")
    if weapon.entry.two_handed:
        return Obstacle("not_allowed", "A weapon held in both hands can't be concealed.")
    hidden = next((other for other in loadout.weapons if other.entry.concealed), weapon)
    if hidden.id != weapon.id:
        return Obstacle("not_allowed", f"Only one weapon can be concealed, and {hidden.name} is.")
    return None


# Book: Dual Grasp.
def grasp_obstacle(weapon: OwnedWeapon, loadout: Loadout, working: Collection[str]) -> Obstacle | None:
    if weapon.no_shield:
        return Obstacle("not_allowed", "It takes both hands already, so a firmer grasp adds nothing.")
    if DUAL_GRASP not in working:
        return Obstacle("prerequisite", "Holding it in both hands takes Dual Grasp.")
    if loadout.has_shield or len(loadout.weapons) > 1:
        return Obstacle("not_allowed", "Your other hand is full.")
    return None


# Book: Weapons.
def start_weapon_stats(sheet: Sheet, loadout: Loadout) -> None:
    critical, reach = Stat("Critical").add("Base", 1), Stat("Weapon range").add("Base", 1)
    if loadout.weapons:
        keenest = max(loadout.weapons, key=lambda weapon: weapon.critical)
        longest = max(loadout.weapons, key=lambda weapon: weapon.range)
        critical.become(keenest.name, min(keenest.critical, SIDES))
        reach.become(longest.name, longest.range, "ruling" if longest.family.ammunition else "book")
    sheet.stats |= {"critical": critical, "range": reach}


def evaluate_gear(sheet: Sheet, loadout: Loadout, working: Collection[str], catalog: SalunaCatalog) -> None:
    """`working` has the keys of the abilities that work just now."""
    for problem in loadout.problems():
        message = f"{problem.message} Put something away."
        sheet.problem("not_allowed", "gear", message, size=problem.size, rule=problem.rule)
    for weapon in loadout.owned_weapons.values():
        if weapon.entry.family:
            sheet.look_up(catalog.weapon_families, weapon.entry.family, f"gear.{weapon.id}.family", "family")
        sheet.check_range(f"gear.{weapon.id}.critical", "Critical", weapon.critical, 1, SIDES)
    _add_bonuses(sheet, loadout)
    _evaluate_grip(sheet, loadout, working)


# Book: Equipment Slot.
def evaluate_slots(sheet: Sheet, loadout: Loadout, working: Collection[str], in_training: Iterable[Ability]) -> None:
    slots = sheet.budgets[SLOTS] = Budget("Equipment slots").include(sheet.stats[SLOTS].parts)
    hidden = {
        weapon.id
        for weapon in loadout.weapons
        if weapon.entry.concealed
        and _is_allowed(sheet, f"gear.{weapon.id}.concealed", conceal_obstacle(weapon, loadout, working))
    }
    for belonging in loadout.equipped:
        if belonging.kind in MOST_EQUIPPED and belonging.id not in hidden:
            slots.spend(belonging.name, 1)
    for ability in in_training:
        slots.spend(ability.name, 1)
    sheet.check_budget(slots, SLOTS, "Put gear away or set an ability aside.")


def _bonus(belonging: Belonging, key: str) -> Part:
    ruled = isinstance(belonging.item, Goods) and key in belonging.item.ruled
    return Part(belonging.name, belonging.bonuses[key], "ruling" if ruled else "book")


def _add_bonuses(sheet: Sheet, loadout: Loadout) -> None:
    bonuses = [(key, _bonus(each, key)) for each in loadout.equipped for key in PERIMETERS if each.bonuses.get(key)]
    # Ruling: speed-penalties.
    for key, part in sorted(bonuses, key=lambda bonus: bonus[1].value < 0):
        sheet.stats[key].include([part])
    stop_speed_at_1(sheet)


def _is_allowed(sheet: Sheet, path: str, obstacle: Obstacle | None) -> bool:
    if obstacle:
        sheet.problem(obstacle.code, path, obstacle.message)
    return obstacle is None


# Book: Dual Grasp.
def _evaluate_grip(sheet: Sheet, loadout: Loadout, working: Collection[str]) -> None:
    weapons, power = loadout.weapons, sheet.stats["power"]
    if len(weapons) > 1 and DUAL_GRASP not in working:
        power.add("Two weapons without Dual Grasp", -1)
    for weapon in weapons:
        if weapon.entry.two_handed and _is_allowed(
            sheet, f"gear.{weapon.id}.two_handed", grasp_obstacle(weapon, loadout, working)
        ):
            power.add(f"{weapon.name} in both hands", 1)
