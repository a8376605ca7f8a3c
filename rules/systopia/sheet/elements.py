"""Elements, and a character's resistance to each."""

from rules.sheet import Sheet, Stat
from rules.systopia.catalog.types import TIERS, Ability, SystopiaCatalog
from rules.systopia.character import SystopiaBuild

MOST_RESISTANCE = 200


def resistance_key(element: str) -> str:
    return f"{element.replace('-', '_')}_resistance"


def check_element(sheet: Sheet, key: str, path: str, catalog: SystopiaCatalog) -> None:
    element = sheet.look_up(catalog.elements, key, path, "element")
    if element and element.granted_by_gm:
        sheet.note("ask_gm", path, f"Only a GM grants {element.name}. Check with yours.")


def evaluate_resistances(sheet: Sheet, build: SystopiaBuild, catalog: SystopiaCatalog) -> None:
    for element in catalog.elements.values():
        sheet.stats[resistance_key(element.key)] = Stat(f"{element.name} resistance", unit="%").add("Base", 0)
    for key, granted in build.resistances.items():
        if known := sheet.look_up(catalog.elements, key, f"resistances.{key}", "element"):
            name = f"{known.name} resistance"
            sheet.check_range(f"resistances.{key}", name, granted, -MOST_RESISTANCE, MOST_RESISTANCE)
            sheet.stats[resistance_key(key)].become("From the GM", granted)
    for key, rank in build.abilities.items():
        if rank > 0 and (ability := catalog.abilities.get(key)) and ability.alignment:
            _align(sheet, build, ability, ability.alignment[min(rank, TIERS) - 1], catalog)


def _align(sheet: Sheet, build: SystopiaBuild, ability: Ability, percent: int, catalog: SystopiaCatalog) -> None:
    chosen = build.ability_choices.get(ability.key)
    if chosen is None:
        return
    path = f"ability_choices.{ability.key}"
    if chosen.element and chosen.element == chosen.weakness:
        sheet.problem("not_allowed", f"{path}.weakness", f"{ability.name} needs two different elements.")
    for choice, key, change in (("element", chosen.element, percent), ("weakness", chosen.weakness, -percent)):
        if key is None or key not in catalog.elements:
            continue
        if build.resistances.get(key):
            message = (
                f"{ability.name} needs an element whose resistance is 0, and {catalog.elements[key].name}'s isn't."
            )
            sheet.problem("prerequisite", f"{path}.{choice}", message)
        sheet.stats[resistance_key(key)].add(ability.name, change)
