"""The four perimeters, what is added to them and to the skills, and the numbers that are counted from a base."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rules.fields import in_order
from rules.gear import Belonging, Belongings, equipped_bonuses
from rules.modifiers import Modifiers
from rules.sheet import Part, Sheet, Stat
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaBuild, SolunaPlay
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import entry_of
from rules.soluna.sheet.levels import from_origin, perimeter_advances

HEALING_ITEM = "healing-item"
RICOCHETS = "uses.ricochets"
# Ruling: moving.
FEET_A_SPACE = 5

Additions = defaultdict[str, list[Part]]
"""What the build's own modifiers and gear bonuses add, by the key of the stat."""


@lru_cache(maxsize=256)
def dice_key(key: str) -> str:
    return f"{key.replace('-', '_')}_dice"


@lru_cache(maxsize=256)
def bonus_key(key: str) -> str:
    return f"{key.replace('-', '_')}_bonus"


def gather_additions(sheet: Sheet, build: SolunaBuild, gear: Belongings, catalog: SolunaCatalog) -> Additions:
    additions: Additions = defaultdict(list)
    targets = catalog.rollable
    for modifier_id, modifier in in_order(build.modifiers):
        path, source = f"modifiers.{modifier_id}.target", modifier.source or "Unnamed modifier"
        if modifier.target is None:
            sheet.note("missing_choice", path, f"{source}: choose the perimeter or skill that it changes.")
        elif sheet.look_up(targets, modifier.target, path, "perimeter or skill"):
            if modifier.base:
                additions[dice_key(modifier.target)].append(Part(source, modifier.base))
            if modifier.bonus:
                additions[bonus_key(modifier.target)].append(Part(source, modifier.bonus))
    for key in targets:
        additions[bonus_key(key)] += equipped_bonuses(gear, key)
    return additions


def modify(stat: Stat, key: str, modifiers: Modifiers) -> Stat:
    """Apply the catalog's modifiers. A number that is forbidden becomes 0."""
    return modifiers.zero_if_forbidden(modifiers.apply(stat, key), key) if key in modifiers else stat


def record_roll(sheet: Sheet, key: str, dice: Stat, bonus: Stat, additions: Additions, modifiers: Modifiers) -> None:
    """Finish a perimeter's or a skill's two numbers."""
    dice.unit, bonus.signed = "d6", True
    modify(dice.include(additions[dice_key(key)]), dice_key(key), modifiers)
    sheet.stats[dice_key(key)] = dice.never_below(0)
    sheet.stats[bonus_key(key)] = modify(bonus.include(additions[bonus_key(key)]), bonus_key(key), modifiers)
    if not bonus.parts:
        bonus.remark = "Modifiers and equipped gear add to this."
    elif bonus.value:
        dice.remark = f"Add {bonus} to the roll."


def evaluate_perimeters(
    sheet: Sheet, build: SolunaBuild, additions: Additions, modifiers: Modifiers, catalog: SolunaCatalog
) -> None:
    raised = perimeter_advances(sheet, build, catalog)
    for key, perimeter in catalog.perimeters.items():
        dice = from_origin(perimeter.name, build.origin, key)
        sheet.check_range(f"origin.{key}", f"Starting {perimeter.name}", dice.value, 0)
        dice.include(Part(f"Level {level}", 1) for level, chosen in raised.items() if chosen == key)
        record_roll(sheet, key, dice, Stat(f"{perimeter.name} bonus"), additions, modifiers)


class DerivedStat(NamedTuple):
    label: str
    base: str
    """The perimeter or skill whose base it is counted from."""
    each: int
    unit: str
    remark: str


# Book: Throwing/Catching Items.
# Book: Care.
# Book: Swimming.
# Book: Stamina.
# Ruling: a-perimeter-as-a-number.
DERIVED_STATS = {
    "throwing_range": DerivedStat("Throwing range", "strength", 5, " ft", "For something smaller than you."),
    "rest_healing": DerivedStat("Rest heals", "toughness", 1, " health", "For 8 unbroken hours. Care doubles it."),
    "breath": DerivedStat("Breath", "toughness", 20, " s", "Each main action uses up 10 seconds more."),
    "stamina": DerivedStat("Stamina", "athletics", 10, " min", "Of running or swimming. After that you are fatigued."),
}


def evaluate_derived_stats(sheet: Sheet, modifiers: Modifiers) -> None:
    for key, derived in DERIVED_STATS.items():
        base = sheet.stats[dice_key(derived.base)]
        stat = Stat(derived.label, unit=derived.unit, remark=derived.remark).add(
            f"{base.label} base {base.value} × {derived.each}",
            base.value * derived.each,
            base.standing("ruling"),
        )
        sheet.stats[key] = modify(stat, key, modifiers).never_below(0)


def evaluate_fight_stats(sheet: Sheet, play: SolunaPlay, modifiers: Modifiers) -> None:
    # Ruling: attacks.
    defense = Stat("Defense bonus", signed=True, remark="Added to your Toughness dice against an attack.")
    defense.add("Toughness bonus", sheet[bonus_key("toughness")], "default")
    sheet.stats["defense"] = modify(defense, "defense", modifiers)
    # Ruling: moving.
    move = Stat("Move", unit=" spaces").add("Dexterity base", sheet[dice_key("dexterity")], "default")
    sheet.stats["move"] = modify(move, "move", modifiers).never_below(1, "default")
    if (ricochets := modify(Stat("Ricochets"), "ricochets", modifiers)).value > 0:
        sheet.pool(RICOCHETS, ricochets, play.uses.get("ricochets"), refills="round")


def healing_of(belonging: Belonging, rules: SolunaRules) -> Stat | None:
    """Work out what one use restores."""
    heals, healing = entry_of(belonging).heals, Stat("Heals")
    if heals is not None:
        healing.add(belonging.name, heals)
    elif belonging.entry.item == HEALING_ITEM:
        healing.add("Any healing item", rules.house.item_healing, "default")
    return healing if healing.value else None
