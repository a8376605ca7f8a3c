"""What the builder says about a piece of gear before it is bought or equipped."""

from rules.gear import Belonging, belongings
from rules.options import Option
from rules.saluna.catalog.types import Armor
from rules.saluna.character import SalunaGearEntry
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import NO_FAMILY, Loadout, OwnedWeapon, loadout_of
from rules.wording import counted


def gear_traits(belonging: Belonging, loadout: Loadout, rules: SalunaRules) -> list[str]:
    """List what there is to know about a piece of gear besides its bonuses."""
    words = _weapon_traits(loadout.owned_weapons[belonging.id]) if belonging.kind == "weapon" else []
    if isinstance(belonging.item, Armor):
        words.append(f"{belonging.item.size.title()} size")
    if ability := rules.catalog.abilities.get(loadout.taught_by(belonging) or ""):
        words.append(f"teaches {ability.name}")
    return words


def _weapon_traits(weapon: OwnedWeapon) -> list[str]:
    words = [
        "No family, so default values" if weapon.family is NO_FAMILY else weapon.family.name,
        f"range {weapon.range}",
        f"Critical {weapon.critical}",
        "can be paired" if weapon.dual else "can't be paired",
        "no shield" if weapon.no_shield else "",
        f"fires {weapon.family.ammunition}" if weapon.family.ammunition else "",
    ]
    return [word for word in words if word]


def one_of_everything(rules: SalunaRules) -> Loadout:
    """Equip the whole catalog, with each key as its gear id."""
    entries = {key: SalunaGearEntry(item=key, equipped=True, order=order) for order, key in enumerate(rules.items)}
    return loadout_of(belongings(entries, rules.items), entries, rules.catalog)


def described(options: list[Option], rules: SalunaRules) -> list[Option]:
    """Give the catalog's options their traits, their prices in credits and their shelves."""
    shop = one_of_everything(rules)
    shelf = {belonging.id: belonging for belonging in shop.equipped}
    for option in options:
        if (belonging := shelf.get(option.key)) and belonging.item:
            words = gear_traits(belonging, shop, rules)
            if belonging.kind == "weapon":
                option.group = words.pop(0)
            elif belonging.kind == "item":
                option.group = "Medicines" if belonging.id in rules.catalog.medicines else "Assists"
            option.effects += words
            if (taught := rules.catalog.abilities.get(shop.taught_by(belonging) or "")) and taught.judgement:
                option.judgement = f"For {taught.name}: {taught.judgement}"
            option.cost = "" if belonging.item.price is None else counted(belonging.item.price, "credit")
    return options
