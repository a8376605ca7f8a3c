"""The rules that an attack must keep, and what it costs to have."""

from collections.abc import Iterable
from itertools import islice

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.types import CrystallixCatalog, Module
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import WHOLE_SHARE, all_numbers, main_numbers
from rules.crystallix.sheet.gear import SPLIT_NUMBERS
from rules.gear import Belongings
from rules.sheet import AttackSheet, Sheet
from rules.wording import counted

LEAST_MODULES = 2
MOST_IN_FULL = 40
"""As many as anyone can allocate. The rest get only their main numbers, which keeps a huge bench fast."""


def evaluate_attacks(
    sheet: Sheet, moves: Iterable[Move], gear: Belongings, terms: Terms, catalog: CrystallixCatalog
) -> None:
    allocated = 0
    for move in moves:
        if move.attack.allocated:
            allocated += 1
            sheet.budgets["allocation"].spend(move.attack.title, catalog.attack_types[move.attack.type].allocation)
        numbers = all_numbers if move.attack.allocated and allocated <= MOST_IN_FULL else main_numbers
        sheet.attacks[move.id] = AttackSheet(numbers(move, sheet.stats, terms))
        if sheet.has_room_for_problems:
            _check_attack(sheet, move, catalog)
            _check_weapons(sheet, move, gear)
            _check_modules(sheet, move, catalog)
        _note_waste(sheet, move)


def playable_moves(moves: Iterable[Move]) -> list[Move]:
    return list(islice((move for move in moves if move.attack.allocated), MOST_IN_FULL))


def wrong_source(module: Module) -> str:
    return f"{module.name} is only for {module.family} and magitek attacks."


def idle_reason(module: Module, move: Move) -> str:
    """Why a module would do nothing on this attack."""
    if move.is_self_buff and (module.adds or module.lands or module.denies or module.extra_hits_in_top):
        return f"{module.name} does nothing on a self-buff."
    if module.key == "unremovable" and not any(other.inflicts and other.rounds for other, _ in move.modules):
        return "Unremovable does nothing without a status effect that could be cured."
    return ""


def _check_attack(sheet: Sheet, move: Move, catalog: CrystallixCatalog) -> None:
    attack, path = move.attack, move.path
    if move.has_split:
        sheet.check_range(f"{path}.damage_share", "The damage share", attack.damage_share, 0, WHOLE_SHARE)
    if move.is_normal:
        sheet.check_range(f"{path}.targets", "Targets", attack.targets, 1)
        for key in SPLIT_NUMBERS:
            value = sheet.attacks[move.id].stats[key].value
            if value < 0:
                message = f"{key.title()} can't be below 0. Give it more of the split, or keep to close range."
                sheet.problem("out_of_range", f"{path}.damage_share", message, size=-value, rule=key)
    elif attack.type == "special":
        missing = LEAST_MODULES - sum(copies for _, copies in move.modules)
        if missing > 0:
            message = f"A special needs at least {LEAST_MODULES} modules. Add {missing} more."
            sheet.problem("prerequisite", f"{path}.modules", message, size=missing)
    elif attack.requirement is None:
        sheet.problem("prerequisite", f"{path}.requirement", "A super needs a requirement. Choose one.")
    else:
        sheet.look_up(catalog.requirements, attack.requirement, f"{path}.requirement", "requirement")


def _check_weapons(sheet: Sheet, move: Move, gear: Belongings) -> None:
    path = f"{move.path}.weapons"
    for gear_id in sorted(set(move.attack.weapons) - {weapon.id for weapon in move.weapons}):
        gone = f"{move.attack.title} uses a weapon that isn't in the inventory. Unlink it."
        if thing := sheet.look_up(gear, gear_id, path, "weapon", gone):
            sheet.problem("not_allowed", path, f"{thing.name} isn't a weapon.", rule=f"kind:{gear_id}")
    excess = len(move.weapons) - move.weapon_places
    if excess > 0 and move.is_normal:
        sheet.problem("not_allowed", path, "A normal attack uses one weapon at most.", size=excess)
    elif excess > 0:
        message = f"Each weapon needs a Weapon module. Add {counted(excess, 'more module')}, or unlink a weapon."
        sheet.problem("prerequisite", path, message, size=excess)


def _check_modules(sheet: Sheet, move: Move, catalog: CrystallixCatalog) -> None:
    path, is_normal, source = f"{move.path}.modules.", move.is_normal, move.attack.source
    for key, copies in move.attack.modules.items():
        module = catalog.modules.get(key)
        if module is None:
            sheet.look_up(catalog.modules, key, path + key, "module")
        elif copies and is_normal:
            sheet.problem("not_allowed", path + key, f"A normal attack has no modules. Remove {module.name}.")
        elif copies:
            if not 0 <= copies <= module.most:
                sheet.check_range(path + key, f"Copies of {module.name}", copies, 0, module.most)
            if not module.suits(source):
                sheet.problem("not_allowed", path + key, wrong_source(module))


def _note_waste(sheet: Sheet, move: Move) -> None:
    agi, turn = sheet.attacks[move.id].stats["agi"], sheet.stats["agi"]
    if agi.value > turn.value:
        sheet.note("ask_gm", move.path, f"It costs {agi} AGI and you have {turn}, so it takes more than one turn.")
    if not move.is_normal and move.weapon_places > len(move.weapons):
        sheet.note("missing_choice", f"{move.path}.weapons", "A Weapon module has no weapon linked yet.")
    for module, _ in move.modules:
        if message := idle_reason(module, move):
            sheet.note("no_effect", f"{move.path}.modules.{module.key}", message)
