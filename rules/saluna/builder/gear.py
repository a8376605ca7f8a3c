"""What the builder says about a piece of gear before it is bought or equipped."""

from rules.gear import Belonging, belongings
from rules.options import Option
from rules.saluna.catalog.types import Armor, SalunaRules
from rules.saluna.character import SalunaGearEntry
from rules.saluna.sheet.gear import loadout_of
from rules.saluna.sheet.loadout import NO_FAMILY, Arm, Loadout
from rules.wording import counted


def traits(thing: Belonging, loadout: Loadout, rules: SalunaRules) -> list[str]:
    """What there is to know besides its bonuses."""
    words = _arm_traits(loadout.arms[thing.id]) if thing.kind == "weapon" else []
    if isinstance(thing.item, Armor):
        words.append(f"{thing.item.size.title()} size")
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


def one_of_everything(rules: SalunaRules) -> Loadout:
    """The whole catalog as if equipped, with each key as its gear id."""
    entries = {key: SalunaGearEntry(item=key, equipped=True, order=order) for order, key in enumerate(rules.items)}
    return loadout_of(belongings(entries, rules.items), entries, rules.catalog)


def described(options: list[Option], rules: SalunaRules) -> list[Option]:
    """Gives the catalog's options their traits, their prices in credits and their shelves."""
    shop = one_of_everything(rules)
    things = {thing.id: thing for thing in shop.things}
    for option in options:
        if (thing := things.get(option.key)) and thing.item:
            words = traits(thing, shop, rules)
            if thing.kind == "weapon":
                option.group = words.pop(0)
            elif thing.kind == "item":
                option.group = "Medicines" if thing.id in rules.catalog.medicines else "Assists"
            option.effects += words
            option.cost = "" if thing.item.price is None else counted(thing.item.price, "credit")
    return options
