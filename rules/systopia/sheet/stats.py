"""The secondary stats: HP, SP, TP, Evasion, Defense and initiative, with what gear and super bonuses add."""

from fractions import Fraction

from rules.arithmetic import round_down
from rules.fields import in_order
from rules.gear import Belongings, equipped, equipped_bonuses, limit_equipped
from rules.sheet import Budget, Sheet, Stat
from rules.systopia.catalog.types import SystopiaHouseRules
from rules.systopia.character import SystopiaBuild
from rules.systopia.sheet.abilities import Grants
from rules.wording import counted, number

SUPER_BONUS_STATS = ("hp", "sp", "evasion", "defense", "initiative")


def evaluate_vitals(sheet: Sheet, grants: Grants, gear: Belongings) -> None:
    gained, endurance, mental = sheet["level"] - 1, sheet["endurance_mod"], sheet["mental_mod"]
    levels = counted(gained, "level")
    vitals = {
        "hp": Stat("HP", remark="Each level after the first gives 10 + your Endurance mod.")
        .add("Base", 100)
        .add(f"{levels} × {number(10 + endurance)}", gained * (10 + endurance)),
        "sp": Stat("SP", remark="Each level after the first gives your Mental mod.")
        .add("Base", 20)
        .add(f"{levels} × {number(mental)}", gained * mental),
        "tp_regen": Stat("TP a round").add("Base", 4),
        "tp_max": Stat("Most TP").add("Base", 8),
        "evasion": _evasion(sheet, gear),
        "defense": Stat("Defense", remark="Comes off the damage of each hit.")
        .add("Endurance mod", endurance)
        .include(equipped_bonuses(gear, "defense")),
        "initiative": Stat("Initiative").add("Agility", sheet["agility"]),
    }
    for key, stat in vitals.items():
        sheet.stats[key] = stat.include(grants[key])


def _evasion(sheet: Sheet, gear: Belongings) -> Stat:
    evasion = Stat("Evasion", remark="An attack must roll above this.")
    evasion.add("Base", 10).add("Agility mod", sheet["agility_mod"])
    limit_equipped(sheet, gear, "shield", 1)
    if shield := max(equipped(gear, "shield"), key=lambda thing: thing.bonuses.get("evasion", 0), default=None):
        evasion.add(shield.name, shield.bonuses.get("evasion", 0))
    for thing in gear.values():
        if thing.kind != "shield" and thing.bonuses.get("evasion"):
            sheet.note("no_effect", f"gear.{thing.id}", f"{thing.name} isn't a shield, so it adds no Evasion.")
    return evasion


def evaluate_super_bonuses(sheet: Sheet, build: SystopiaBuild) -> None:
    level = sheet["level"]
    bonuses = sheet.budgets["super_bonuses"] = Budget("Super bonuses")
    bonuses.grant(f"Level {level} ÷ 10, rounded down", round_down(Fraction(level, 10)))
    for _, bonus in in_order(build.super_bonuses):
        name = bonus.name or "Super bonus"
        bonuses.spend(name, 1)
        for key in SUPER_BONUS_STATS:
            if value := getattr(bonus, key):
                sheet.stats[key].add(name, value)
    sheet.check_budget(bonuses, "super_bonuses", "You get one every ten levels.")
    if bonuses.left > 0:
        sheet.note(
            "missing_choice",
            "super_bonuses",
            f"{counted(bonuses.left, 'super bonus', 'super bonuses')} to agree with your GM.",
        )


def evaluate_carrying(sheet: Sheet, grants: Grants, gear: Belongings, house: SystopiaHouseRules) -> None:
    capacity = Stat("Items you can carry").add("Base", house.items_carried, "default").include(grants["item_capacity"])
    sheet.stats["item_capacity"] = capacity
    carried = sum(thing.entry.quantity for thing in gear.values() if thing.kind == "item")
    if carried > capacity.value:
        message = f"You carry {counted(carried, 'item')}, with room for {capacity}."
        sheet.default_restriction(house.enforcement("items_carried"), "gear", message, size=carried - capacity.value)
