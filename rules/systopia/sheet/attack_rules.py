"""Which benefits and drawbacks an attack may take, and how many."""

from rules.fields import MAX_COUNT
from rules.sheet import Sheet, Stat
from rules.systopia.catalog.types import Modifier, SystopiaCatalog, SystopiaRules
from rules.systopia.sheet.move import Move
from rules.wording import listed


def count_range(modifier: Modifier, move: Move) -> tuple[int, int]:
    most = modifier.most if move.special else modifier.most_unless_special or modifier.most
    return -MAX_COUNT if modifier.reversed else 0, most


def check_requirements(sheet: Sheet, move: Move, stats: dict[str, Stat], rules: SystopiaRules) -> None:
    catalog, tp = rules.catalog, stats["tp"].value
    specials_only = rules.house.enforcement("specials_only")
    for section, noun, counts, entries in (
        (f"{move.path}.benefits.", "benefit", move.attack.benefits, catalog.benefits),
        (f"{move.path}.drawbacks.", "drawback", move.attack.drawbacks, catalog.drawbacks),
    ):
        for key, count in counts.items():
            path = section + key
            modifier = sheet.look_up(entries, key, path, noun)
            if modifier is None or count == 0:
                continue
            if count != 1:
                sheet.check_range(path, modifier.name, count, *count_range(modifier, move))
            if count > 0 and (modifier.types or not move.special):
                _check_type(sheet, move, modifier, path, specials_only)
            if count > 0 and (modifier.least_tp or modifier.needs or modifier.excludes):
                _check_companions(sheet, move, modifier, path, tp, catalog)
    _check_accurate(sheet, move, tp)
    _check_no_damage(sheet, move, catalog)
    _check_gauge(sheet, move)
    sheet.check_range(f"{move.path}.damage", "Damage", stats["damage"].value, 0)
    sheet.check_range(f"{move.path}.tp", "TP", tp, 1)


def _check_type(sheet: Sheet, move: Move, modifier: Modifier, path: str, specials_only: bool | None) -> None:
    if modifier.types:
        if move.attack.type not in modifier.types:
            sheet.problem("not_allowed", path, f"{modifier.name} is only for {listed(modifier.types)} attacks.")
    elif modifier.for_specials_by_default:
        sheet.default_restriction(specials_only, path, f"By default, {modifier.name} is for specials.")


def _check_companions(
    sheet: Sheet, move: Move, modifier: Modifier, path: str, tp: int, catalog: SystopiaCatalog
) -> None:
    if modifier.least_tp and tp < modifier.least_tp:
        message = f"{modifier.name} needs an attack of {modifier.least_tp} TP or more."
        sheet.problem("prerequisite", path, message, size=modifier.least_tp - tp, rule="tp")
    if missing := [catalog.modifier(key).name for key in modifier.needs if not move.has(key)]:
        sheet.problem("prerequisite", path, f"{modifier.name} needs {listed(missing)}.", size=len(missing))
    for key in modifier.excludes:
        if move.has(key):
            message = f"{modifier.name} can't be combined with {catalog.modifier(key).name}."
            sheet.problem("not_allowed", path, message, rule=key)


def _check_accurate(sheet: Sheet, move: Move, tp: int) -> None:
    path, count = f"{move.path}.benefits.accurate", move.count("accurate")
    if count > 0 and tp > 2 and move.attack.type != "ranged" and not move.has("ranged"):
        message = "Accurate needs an attack of 2 TP or less, or a ranged one."
        sheet.problem("prerequisite", path, message, size=(tp - 2) * count)
    if count < 0 and move.always_lands:
        message = "Accurate can't be reversed on a Throw Attack or Healing, which never roll."
        sheet.problem("not_allowed", path, message, size=-count)


def _check_no_damage(sheet: Sheet, move: Move, catalog: SystopiaCatalog) -> None:
    if (
        move.has("no-damage")
        and not move.has("weak-attack")
        and move.attack.type in catalog.drawbacks["weak-attack"].types
    ):
        message = f"On a {move.attack.type} attack, No Damage needs Weak Attack."
        sheet.problem("prerequisite", f"{move.path}.drawbacks.no-damage", message)


def _check_gauge(sheet: Sheet, move: Move) -> None:
    gauge, overdrive = move.count("increase-gauge"), move.count("overdrive-attack")
    if gauge and gauge != overdrive:
        message = "Increase Gauge must be taken exactly as many times as Overdrive Attack."
        sheet.problem("prerequisite", f"{move.path}.benefits.increase-gauge", message, size=abs(gauge - overdrive))
