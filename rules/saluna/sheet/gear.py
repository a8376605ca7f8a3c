"""What equipped gear adds, how it may be held, and the slots that it shares with abilities."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.gear import Belonging, Belongings
from rules.saluna.catalog.types import Goods, SalunaCatalog
from rules.saluna.character import SalunaGearEntry
from rules.saluna.sheet.abilities import Repertoire
from rules.saluna.sheet.loadout import MOST_EQUIPPED, Arm, Loadout, arm_of
from rules.saluna.sheet.origins import PERIMETERS
from rules.sheet import Budget, Part, ProblemCode, Sheet, Stat

CONCEAL, DUAL_GRASP = "conceal", "dual-grasp"
FACES = 6


class Obstacle(NamedTuple):
    code: ProblemCode
    message: str


def loadout_of(gear: Belongings, entries: Mapping[str, SalunaGearEntry], catalog: SalunaCatalog) -> Loadout:
    arms = {id_: arm_of(thing, entries[id_], catalog) for id_, thing in gear.items() if thing.kind == "weapon"}
    return Loadout([thing for thing in gear.values() if thing.equipped], arms)


def conceal_obstacle(arm: Arm, repertoire: Repertoire) -> Obstacle | None:
    if arm.no_shield:
        return Obstacle("not_allowed", "Only a one-handed weapon can be concealed.")
    if CONCEAL not in repertoire.working:
        return Obstacle("prerequisite", "Hiding it takes Conceal, which daggers teach.")
    if arm.entry.two_handed:
        return Obstacle("not_allowed", "A weapon held in both hands can't be concealed.")
    hidden = next((other for other in repertoire.loadout.weapons if other.entry.concealed), arm)
    if hidden.id != arm.id:
        return Obstacle("not_allowed", f"Only one weapon can be concealed, and {hidden.name} is.")
    return None


def grasp_obstacle(arm: Arm, repertoire: Repertoire) -> Obstacle | None:
    if arm.no_shield:
        return Obstacle("not_allowed", "It takes both hands already, so a firmer grasp adds nothing.")
    if DUAL_GRASP not in repertoire.working:
        return Obstacle("prerequisite", "Holding it in both hands takes Dual Grasp.")
    if repertoire.loadout.has_shield or len(repertoire.loadout.weapons) > 1:
        return Obstacle("not_allowed", "Your other hand is full.")
    return None


def evaluate_equipment(sheet: Sheet, repertoire: Repertoire) -> None:
    loadout = repertoire.loadout
    for fault in loadout.faults():
        sheet.problem("not_allowed", "gear", f"{fault.message} Put something away.", size=fault.size, rule=fault.rule)
    for arm in loadout.arms.values():
        if arm.entry.family:
            sheet.look_up(repertoire.catalog.weapon_families, arm.entry.family, f"gear.{arm.id}.family", "family")
        sheet.check_range(f"gear.{arm.id}.critical", "Critical", arm.critical, 1, FACES)
    _add_bonuses(sheet, loadout)
    _evaluate_grip(sheet, repertoire)
    _evaluate_reach(sheet, repertoire)
    _evaluate_slots(sheet, repertoire)


def _bonus(thing: Belonging, key: str) -> Part:
    ruled = isinstance(thing.item, Goods) and key in thing.item.ruled
    return Part(thing.name, thing.bonuses[key], "ruling" if ruled else "book")


def _add_bonuses(sheet: Sheet, loadout: Loadout) -> None:
    for key in PERIMETERS:
        parts = [_bonus(thing, key) for thing in loadout.things if thing.bonuses.get(key)]
        sheet.stats[key].include(sorted(parts, key=lambda part: part.value < 0))
    sheet.stats["speed"].become("Penalties stop at 1", max(sheet["speed"], 1))


def _is_allowed(sheet: Sheet, path: str, obstacle: Obstacle | None) -> bool:
    if obstacle:
        sheet.problem(obstacle.code, path, obstacle.message)
    return obstacle is None


def _evaluate_grip(sheet: Sheet, repertoire: Repertoire) -> None:
    weapons, power = repertoire.loadout.weapons, sheet.stats["power"]
    if len(weapons) > 1 and DUAL_GRASP not in repertoire.working:
        power.add("Two weapons without Dual Grasp", -1)
    for arm in weapons:
        if arm.entry.two_handed and _is_allowed(sheet, f"gear.{arm.id}.two_handed", grasp_obstacle(arm, repertoire)):
            power.add(f"{arm.name} in both hands", 1)


def _evaluate_reach(sheet: Sheet, repertoire: Repertoire) -> None:
    loadout = repertoire.loadout
    critical, reach = Stat("Critical").add("Base", 1), Stat("Weapon range").add("Base", 1)
    if loadout.weapons:
        keenest = max(loadout.weapons, key=lambda arm: arm.critical)
        longest = max(loadout.weapons, key=lambda arm: arm.range)
        critical.become(keenest.name, min(keenest.critical, FACES))
        reach.become(longest.name, longest.range, "ruling" if longest.family.ammunition else "book")
    if steel := repertoire.steel:
        critical.become(f"Steel Arts: {steel.name}", min(critical.value + steel.steel_critical, FACES))
    faces = "a 6" if critical.value == 1 else f"{FACES + 1 - critical.value} or more"
    critical.remark = f"On a hit, each die that shows {faces} adds its face to the damage."
    sheet.stats |= {"critical": critical, "range": reach}


def _evaluate_slots(sheet: Sheet, repertoire: Repertoire) -> None:
    slots = sheet.budgets["equipment_slots"] = Budget("Equipment slots").include(sheet.stats["equipment_slots"].parts)
    hidden = {
        arm.id
        for arm in repertoire.loadout.weapons
        if arm.entry.concealed and _is_allowed(sheet, f"gear.{arm.id}.concealed", conceal_obstacle(arm, repertoire))
    }
    for thing in repertoire.loadout.things:
        if thing.kind in MOST_EQUIPPED and thing.id not in hidden:
            slots.spend(thing.name, 1)
    for key, ability in repertoire.working.items():
        if repertoire.takes_slot(key):
            slots.spend(ability.name, 1)
    sheet.check_budget(slots, "equipment_slots", "Put gear away or set an ability aside.")
