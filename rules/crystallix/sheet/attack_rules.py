"""The rules that an attack must keep, and what it costs to have."""

from collections.abc import Iterable
from itertools import islice

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.modules import SPLIT_NUMBERS, UNREMOVABLE, Module
from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.sheet.attacks import WHOLE_SHARE, BuiltAttack, main_and_module_numbers, main_numbers
from rules.gear import Belongings
from rules.sheet import AttackSheet, Sheet
from rules.wording import counted

LEAST_MODULES = 2
MOST_IN_FULL = 40
"""This is as many as anyone can allocate. The rest get only their main numbers, which keeps a huge bench fast."""


# Book: Allocating Attacks.
def evaluate_attacks(
    sheet: Sheet, attacks: Iterable[BuiltAttack], gear: Belongings, terms: Terms, catalog: CrystallixCatalog
) -> None:
    allocated = 0
    for attack in attacks:
        if attack.design.allocated:
            allocated += 1
            sheet.budgets["allocation"].spend(attack.title, catalog.attack_types[attack.design.type].allocation)
        in_full = attack.design.allocated and allocated <= MOST_IN_FULL
        numbers = main_and_module_numbers(attack, sheet.stats, terms) if in_full else main_numbers(attack, sheet.stats)
        sheet.attacks[attack.id] = AttackSheet(numbers)
        if sheet.has_room_for_problems:
            _check_attack(sheet, attack, catalog)
            _check_weapons(sheet, attack, gear)
            _check_modules(sheet, attack, catalog)
        _note_waste(sheet, attack)


def playable_attacks(attacks: Iterable[BuiltAttack]) -> list[BuiltAttack]:
    return list(islice((attack for attack in attacks if attack.design.allocated), MOST_IN_FULL))


def wrong_source(module: Module) -> str:
    return f"{module.name} is only for {module.family} and magitek attacks."


def idle_reason(module: Module, attack: BuiltAttack, copies: int) -> str:
    """Say why this many copies of a module would do nothing on this attack, if they wouldn't."""
    if attack.is_self_buff:
        if module.needs_a_target or module.on_a_self_buff == "nothing":
            return f"{module.name} does nothing on a self-buff."
        if module.on_a_self_buff == "with-heal" and not attack.heals:
            return f"{module.name} does nothing on a self-buff without Heal."
    if copies > 1 and not module.copies_add:
        return f"A second {module.name} adds nothing."
    if attack.design.type == "super" and "parry_point_cost" in module.modifiers_for(1):
        return "A super can't parry."
    if module.key == UNREMOVABLE and not any(other.inflicts and other.rounds for other, _ in attack.modules):
        return "Unremovable does nothing without a status effect that could be cured."
    return ""


# Book: Normal Attacks.
# Book: Special Attacks.
# Book: Super Attacks.
def _check_attack(sheet: Sheet, attack: BuiltAttack, catalog: CrystallixCatalog) -> None:
    design, path = attack.design, attack.path
    if attack.has_split:
        sheet.check_range(f"{path}.damage_share", "The damage share", design.damage_share, 0, WHOLE_SHARE)
    if attack.is_normal:
        sheet.check_range(f"{path}.targets", "Targets", design.targets, 1)
        for key in SPLIT_NUMBERS:
            value = sheet.attacks[attack.id].stats[key].value
            if value < 0:
                message = f"{key.title()} can't be below 0. Give it more of the split, or keep to close range."
                sheet.problem("out_of_range", f"{path}.damage_share", message, size=-value, rule=key)
    elif design.type == "special":
        missing = LEAST_MODULES - attack.module_count
        if missing > 0:
            message = f"A special needs at least {LEAST_MODULES} modules. Add {missing} more."
            sheet.problem("prerequisite", f"{path}.modules", message, size=missing)
    elif design.requirement is None:
        sheet.problem("prerequisite", f"{path}.requirement", "A super needs a requirement. Choose one.")
    else:
        sheet.look_up(catalog.requirements, design.requirement, f"{path}.requirement", "requirement")


# Book: Normal Modules.
def _check_weapons(sheet: Sheet, attack: BuiltAttack, gear: Belongings) -> None:
    path = f"{attack.path}.weapons"
    for gear_id in sorted(set(attack.design.weapons) - {weapon.id for weapon in attack.weapons}):
        gone = f"{attack.title} uses a weapon that isn't in the inventory. Unlink it."
        if belonging := sheet.look_up(gear, gear_id, path, "weapon", gone):
            sheet.problem("not_allowed", path, f"{belonging.name} isn't a weapon.", rule=f"kind:{gear_id}")
    excess = len(attack.weapons) - attack.weapon_places
    if excess > 0 and attack.is_normal:
        sheet.problem("not_allowed", path, "A normal attack uses one weapon at most.", size=excess)
    elif excess > 0:
        message = f"Each weapon needs a Weapon module. Add {counted(excess, 'more module')}, or unlink a weapon."
        sheet.problem("prerequisite", path, message, size=excess)


# Book: Special Attacks.
# Ruling: repeated-modules.
def _check_modules(sheet: Sheet, attack: BuiltAttack, catalog: CrystallixCatalog) -> None:
    path, is_normal, source = f"{attack.path}.modules.", attack.is_normal, attack.design.source
    for key, copies in attack.design.modules.items():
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


def _note_waste(sheet: Sheet, attack: BuiltAttack) -> None:
    agi, turn = sheet.attacks[attack.id].stats["agi"], sheet.stats["agi"]
    if agi.value > turn.value:
        sheet.note("ask_gm", attack.path, f"It costs {agi} AGI and you have {turn}, so it takes more than one turn.")
    if not attack.is_normal and attack.weapon_places > len(attack.weapons):
        sheet.note("missing_choice", f"{attack.path}.weapons", "A Weapon module has no weapon linked yet.")
    is_plain = attack.has_split
    for module, copies in attack.modules:
        may_idle = not is_plain or module.key == UNREMOVABLE or not module.copies_add
        if may_idle and (message := idle_reason(module, attack, copies)):
            sheet.note("no_effect", f"{attack.path}.modules.{module.key}", message)
