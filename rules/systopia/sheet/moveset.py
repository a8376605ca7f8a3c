"""The attacks as a set: their slots, the eleven that a character needs, and move points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.arithmetic import round_down
from rules.fields import in_order
from rules.gear import Belongings
from rules.sheet import Budget, Part, Sheet
from rules.systopia.catalog.types import Slot, SystopiaCatalog, SystopiaRules
from rules.systopia.character import Attack
from rules.systopia.sheet.benefit_points import evaluate_attack
from rules.systopia.sheet.links import check_links, created_by
from rules.systopia.sheet.move import Move
from rules.wording import counted, listed

FREE_SPECIALS = 4
EXTRA_SPECIAL_COST = 2
FAMILY_NOUNS = {"special": ("special", ""), "smash": ("smash", "smashes"), "normal": ("ground normal", "")}


def moves_of(attacks: Mapping[str, Attack], catalog: SystopiaCatalog) -> dict[str, Move]:
    return {attack_id: Move.of(attack_id, attack, catalog) for attack_id, attack in in_order(attacks)}


def in_slot_order(moves: Mapping[str, Move], catalog: SystopiaCatalog) -> list[Move]:
    places = {key: place for place, key in enumerate(catalog.slots)}
    return sorted(moves.values(), key=lambda move: places.get(move.attack.slot or "", len(places)))


def evaluate_moveset(
    sheet: Sheet, moves: Mapping[str, Move], extra_points: list[Part], gear: Belongings, rules: SystopiaRules
) -> None:
    for move in moves.values():
        sheet.attacks[move.id] = evaluate_attack(sheet, move, gear, rules)
    created = created_by(moves)
    check_links(sheet, moves, created, rules.catalog)
    own = [move for move in moves.values() if move.id not in created]
    _spend_move_points(sheet, own, extra_points)
    _check_slots(sheet, own, rules.catalog)
    _note_unfinished(sheet, own, rules.catalog)


def free_slots(moves: Sequence[Move], catalog: SystopiaCatalog) -> list[Slot]:
    held = {move.attack.slot for move in moves}
    return [slot for slot in catalog.slots.values() if slot.key not in held]


def missing_slots(moves: Sequence[Move], catalog: SystopiaCatalog) -> list[Slot]:
    """The required slots still to fill. An attack with no slot yet stands in for one of its family's."""
    stand_ins = Counter(move.type.family for move in moves if move.attack.slot not in catalog.slots)
    missing = []
    for slot in free_slots(moves, catalog):
        if slot.required:
            stand_ins[slot.family] -= 1
            if stand_ins[slot.family] < 0:
                missing.append(slot)
    return missing


def _spend_move_points(sheet: Sheet, moves: Sequence[Move], extra_points: list[Part]) -> None:
    level = sheet["level"]
    points = sheet.budgets["move_points"] = Budget("Move points")
    points.grant(f"Level {level} ÷ 4, rounded down", round_down(Fraction(level, 4))).include(extra_points)
    specials = [move for move in moves if move.special]
    for move in specials:
        points.spend(f"{move.attack.title}: {move.grade.name}", move.grade.move_points)
    if (extra := len(specials) - FREE_SPECIALS) > 0:
        points.spend(f"{counted(extra, 'special')} beyond the fourth", extra * EXTRA_SPECIAL_COST)
    sheet.check_budget(points, "attacks", "Lower a grade, or drop an extra special.")


def _check_slots(sheet: Sheet, moves: Sequence[Move], catalog: SystopiaCatalog) -> None:
    open_families = {slot.family for slot in free_slots(moves, catalog)}
    holders: dict[str, Move] = {}
    for move in moves:
        path = f"{move.path}.slot"
        if move.attack.slot is None:
            if move.type.family in open_families:
                sheet.note("missing_choice", path, "Choose the attack's slot.")
        elif slot := sheet.look_up(catalog.slots, move.attack.slot, path, "slot"):
            if slot.family != move.type.family:
                message = f"{slot.name} holds a {slot.family}, not a {move.attack.type} attack. Change one of the two."
                sheet.problem("not_allowed", path, message, rule="type")
            holder = holders.setdefault(slot.key, move)
            if holder is not move:
                sheet.problem("not_allowed", path, f"{slot.name} already holds {holder.attack.title}.", rule="held")


def _note_unfinished(sheet: Sheet, moves: Sequence[Move], catalog: SystopiaCatalog) -> None:
    if missing := Counter(slot.family for slot in missing_slots(moves, catalog)):
        wanted = [counted(count, *FAMILY_NOUNS[family]) for family, count in missing.items()]
        sheet.note("unfinished", "attacks", f"Still to design: {listed(wanted)}.")
    if undescribed := [move for move in moves if not move.attack.description]:
        others = f", and {len(undescribed) - 1} more" if undescribed[1:] else ""
        sheet.note("missing_choice", f"{undescribed[0].path}.description", f"Describe this attack{others}.")
