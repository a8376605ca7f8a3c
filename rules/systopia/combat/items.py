"""Thrown items as moves, hands that are too full for an item, and items that turn up by chance.

Book: The Items.
"""

from typing import Any

from rules.character import GearEntry
from rules.play.actors import Actor, Scene
from rules.systopia.catalog.types import Consumable, Gear
from rules.systopia.character import Attack
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move, bonus_weapon
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.stats import scaled
from rules.wording import listed

ITEM = "thrown-item"


# Ruling: thrown-items.
def thrown(user: Fighter, item: Consumable, element: str | None) -> Move:
    """Make the move of an item that deals damage, which statuses then modify as they do any attack."""
    if (key := (ITEM, item.key, element)) not in user.traits.memo:
        sheet, base = user.sheet, user.catalog.attack_types["ranged"].damage
        bonuses = {
            "damage": scaled(item.damage or 0, user.value("item_damage_percent")) - base,
            "accuracy": sheet["agility"] - sheet["agility_mod"] + user.value("item_rolls"),
        }
        design = Attack(name=item.name, type="ranged", element=element)
        move = user.traits.designed(ITEM, design, bonus_weapon(item.name, bonuses), is_own=False)
        move.is_item, move.is_area, move.bursts = True, item.area, item.dc is not None
        if item.dc is not None:
            move.numbers = {**move.numbers, "area_dc": item.dc}
        user.traits.memo[key] = move
    found: Move = user.traits.memo[key]
    return found


# Ruling: itemologist.
def restored(user: Fighter, amount: int) -> int:
    return scaled(amount, user.value("item_healing_percent"))


# Book: Shields.
# Ruling: full-hands.
def hands_are_full(user: Fighter) -> bool:
    held = {
        each.kind
        for each in user.traits.gear.values()
        if each.equipped and not (isinstance(each.item, Gear) and each.item.floats)
    }
    return held >= {"shield", "weapon"}


def gain_random_items(
    scene: Scene, who: Actor[Any], count: int, label: str, rules: SystopiaRules, *, for_a_fight: bool = False
) -> str:
    """Roll on the list of items that are sold, add what comes up to someone's gear, and name it."""
    items = [
        item
        for item in rules.catalog.items.values()
        if item.key not in rules.retired and item.price is not None and (item.applied or not for_a_fight)
    ]
    found = [items[face - 1] for face in scene.dice_of(who).roll(count, len(items), label)]
    for item in found:
        who.gain(GearEntry(item=item.key), stacks=True)
    return listed([item.name for item in found])
