"""The four perimeters, and the modifiers that they and the skills take."""

from collections import defaultdict

from rules.fields import in_order
from rules.gear import Belongings, equipped_bonuses
from rules.sheet import Part, Sheet, Stat
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaBuild
from rules.soluna.sheet.levels import from_origin, perimeter_advances

Additions = defaultdict[str, list[Part]]
"""What modifiers and gear add, by the key of the stat."""


def dice_key(key: str) -> str:
    return f"{key.replace('-', '_')}_dice"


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


def record_roll(sheet: Sheet, key: str, dice: Stat, bonus: Stat, additions: Additions) -> None:
    """Finish a perimeter's or a skill's two numbers."""
    dice.unit, bonus.signed = "d6", True
    dice.include(additions[dice_key(key)])
    sheet.stats[dice_key(key)] = dice.become("Never below 0", max(dice.value, 0))
    sheet.stats[bonus_key(key)] = bonus.include(additions[bonus_key(key)])
    if not bonus.parts:
        bonus.remark = "Modifiers and equipped gear add to this."
    elif bonus.value:
        dice.remark = f"Add {bonus} to the roll."


def evaluate_perimeters(sheet: Sheet, build: SolunaBuild, additions: Additions, catalog: SolunaCatalog) -> None:
    raised = perimeter_advances(sheet, build, catalog)
    for key, perimeter in catalog.perimeters.items():
        dice = from_origin(perimeter.name, build.origin, key)
        sheet.check_range(f"origin.{key}", f"Starting {perimeter.name}", dice.value, 0)
        dice.include(Part(f"Level {level}", 1) for level, chosen in raised.items() if chosen == key)
        record_roll(sheet, key, dice, Stat(f"{perimeter.name} bonus"), additions)
