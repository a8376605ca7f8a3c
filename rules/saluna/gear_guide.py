"""What the builder says about a piece of gear before it is bought or equipped."""

from dataclasses import replace

from rules.gear import Belonging
from rules.options import Option
from rules.saluna.build import SalunaGearEntry
from rules.saluna.catalog_types import Armor, SalunaRules
from rules.saluna.loadout import MOST_EQUIPPED, NO_FAMILY, Arm, Loadout, arm_of
from rules.wording import counted


def traits(thing: Belonging, loadout: Loadout, rules: SalunaRules) -> list[str]:
    """What there is to know besides its bonuses."""
    words = _arm_traits(loadout.arms[thing.id]) if thing.kind == "weapon" else []
    if isinstance(thing.ware, Armor):
        words.append(thing.ware.size.title())
    if ability := rules.catalog.abilities.get(loadout.taught_by(thing) or ""):
        words.append(f"teaches {ability.name}")
    return words


def _arm_traits(arm: Arm) -> list[str]:
    words = [
        "No family, so default values" if arm.family is NO_FAMILY else arm.family.name,
        f"range {arm.range}",
        f"Critical {arm.critical}",
        "can be paired" if arm.dual else "can't be paired",
        "no shield" if arm.no_shield else "",
        f"fires {arm.family.ammunition}" if arm.family.ammunition else "",
    ]
    return [word for word in words if word]


def equip_caution(thing: Belonging, loadout: Loadout, slots_left: int) -> str:
    """What would go wrong if it were equipped as well."""
    if thing.equipped or thing.kind not in MOST_EQUIPPED:
        return ""
    if fault := next(replace(loadout, things=[*loadout.things, thing]).faults(), None):
        return fault.message
    return "Every slot is full." if slots_left + thing.bonuses.get("equipment_slots", 0) < 1 else ""


def described(option: Option, rules: SalunaRules) -> Option:
    """A catalog option, with its traits, its price in credits and its place in the shop."""
    catalog, ware = rules.catalog, rules.wares[option.key]
    entry = SalunaGearEntry(item=ware.key)
    thing = Belonging(ware.key, ware.name, ware.kind, ware.bonuses, entry, ware)
    arms = {thing.id: arm_of(thing, entry, catalog)} if ware.kind == "weapon" else {}
    words = traits(thing, Loadout([], arms), rules)
    if arms:
        group = words.pop(0)
    elif ware.kind == "item":
        group = "Medicines" if ware.key in catalog.medicines else "Assists"
    else:
        group = option.group
    description = " ".join(filter(None, [ware.description, " · ".join(words)]))
    cost = "" if ware.price is None else counted(ware.price, "credit")
    return replace(option, description=description[:1].upper() + description[1:], cost=cost, group=group)
