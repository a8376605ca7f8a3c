"""The attacks as a set: their slots, the eleven that a character needs, move points, and links between them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.arithmetic import round_down
from rules.gear import Belongings
from rules.sheet import Budget, Part, Sheet
from rules.systopia.catalog.types import Grade, Slot, SystopiaCatalog
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.attack_rules import evaluate_attack
from rules.systopia.sheet.move import Move
from rules.wording import counted, listed

FREE_SPECIALS = 4
EXTRA_SPECIAL_COST = 2
FAMILY_NOUNS = {"special": ("special", ""), "smash": ("smash", "smashes"), "normal": ("ground normal", "")}

LinkField = Literal["combo", "random_moves"]


class Link(NamedTuple):
    """A Combo or Random Attack's link from one attack to another."""

    opener: Move
    field: LinkField
    place: str
    target: str

    @property
    def path(self) -> str:
        return f"{self.opener.path}.{self.field}.{self.place}"


def in_slot_order(moves: Mapping[str, Move], catalog: SystopiaCatalog) -> list[Move]:
    places = {key: place for place, key in enumerate(catalog.slots)}
    return sorted(moves.values(), key=lambda move: places.get(move.attack.slot or "", len(places)))


def evaluate_moveset(
    sheet: Sheet, moves: Mapping[str, Move], extra_points: list[Part], gear: Belongings, rules: SystopiaRules
) -> None:
    for move in moves.values():
        sheet.attacks[move.id] = evaluate_attack(sheet, move, gear, rules)
    created = created_by(moves)
    _check_links(sheet, moves, created, rules.catalog)
    own = [move for move in moves.values() if move.id not in created]
    _spend_move_points(sheet, own, extra_points)
    _check_slots(sheet, own, rules.catalog)
    _note_unfinished(sheet, own, rules.catalog)


def free_slots(moves: Sequence[Move], catalog: SystopiaCatalog) -> list[Slot]:
    held = {move.attack.slot for move in moves}
    return [slot for slot in catalog.slots.values() if slot.key not in held]


# Book: Attacks.
def missing_slots(moves: Sequence[Move], catalog: SystopiaCatalog) -> list[Slot]:
    """List the required slots still to fill. An attack with no slot yet stands in for one of its family's."""
    stand_ins = Counter(move.type.family for move in moves if move.attack.slot not in catalog.slots)
    missing = []
    for slot in free_slots(moves, catalog):
        if slot.required:
            stand_ins[slot.family] -= 1
            if stand_ins[slot.family] < 0:
                missing.append(slot)
    return missing


# Book: Levels of Special Attacks.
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


# Ruling: slots.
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


def places(move: Move, field: LinkField) -> range:
    """Give the places that count now. A link beyond them is kept and ignored."""
    if field == "combo":
        return range(1, move.count("combo") + 1)
    # Face 1 is the dud.
    return range(2, move.grade.random_faces + 1) if move.is_random else range(0)


# Book: Benefits.
def highest_grade(move: Move, field: LinkField, place: str, catalog: SystopiaCatalog) -> Grade:
    """Give the highest grade of the move that a link creates."""
    if field == "combo":
        return move.grade
    # Faces 2 and 3 are alpha, 4 and 5 beta, and 6 and 7 gamma.
    face = int(place)
    return catalog.grades[{8: "epsilon", 9: "omega"}.get(face) or ("alpha", "beta", "gamma")[face // 2 - 1]]


def links_from(move: Move) -> list[Link]:
    if not move.attack.combo and not move.attack.random_moves:
        return []
    both: tuple[tuple[LinkField, dict[str, str]], ...] = (
        ("combo", move.attack.combo),
        ("random_moves", move.attack.random_moves),
    )
    return [
        Link(move, field, place, target)
        for field, targets in both
        for place, target in targets.items()
        if int(place) in places(move, field)
    ]


# Ruling: linked-moves.
def created_by(moves: Mapping[str, Move]) -> dict[str, list[Link]]:
    """Find the attacks that exist only through links, which is to say the linked ones with no slot."""
    created: dict[str, list[Link]] = {}
    for move in moves.values():
        for link in links_from(move):
            if link.target in moves and moves[link.target].attack.slot is None:
                created.setdefault(link.target, []).append(link)
    return created


def _loops(moves: Mapping[str, Move]) -> Iterator[Link]:
    """Find each link that closes a cycle. The walk has no recursion, as chains can be 500 long."""
    finished: set[str] = set()
    for start in sorted(moves):
        trail = {} if start in finished else {start: iter(links_from(moves[start]))}
        while trail:
            current = next(reversed(trail))
            link = next(trail[current], None)
            if link is None:
                finished.add(trail.popitem()[0])
            elif link.target in trail:
                yield link
            elif link.target in moves and link.target not in finished:
                trail[link.target] = iter(links_from(moves[link.target]))


def _check_links(
    sheet: Sheet, moves: Mapping[str, Move], created: Mapping[str, list[Link]], catalog: SystopiaCatalog
) -> None:
    for move in moves.values():
        if not move.has("combo") and not move.is_random:
            continue
        links = links_from(move)
        for link in links:
            gone = f"{move.attack.title} leads to an attack that isn't on the sheet. Pick another."
            sheet.look_up(moves, link.target, link.path, "attack", gone)
        fields: tuple[tuple[LinkField, str], ...] = (("combo", "Combo"), ("random_moves", "Random Attack"))
        for field, name in fields:
            if missing := len(places(move, field)) - sum(link.field == field for link in links):
                sheet.note("missing_choice", f"{move.path}.{field}", f"{name} needs {counted(missing, 'more move')}.")
    for link in _loops(moves):
        sheet.problem("not_allowed", link.path, "This link leads back to where it started.", rule="loop")
    for target, links in created.items():
        for link in links:
            _check_created(sheet, link, moves[target], catalog)
        if all(link.field == "combo" for link in links):
            sheet.attacks[target].stats["sp"].become("Only a combo's opener pays", 0)


# Ruling: combo-follow-ups.
def _check_created(sheet: Sheet, link: Link, move: Move, catalog: SystopiaCatalog) -> None:
    title, most = move.attack.title, highest_grade(link.opener, link.field, link.place, catalog)
    if move.special and not link.opener.special:
        message = f"A {link.opener.attack.type} attack can't create a special such as {title}."
        sheet.problem("not_allowed", link.path, message, rule="special")
    elif (excess := move.grade.move_points - most.move_points) > 0:
        sheet.problem("not_allowed", link.path, f"{title} can be {most.name} at most.", size=excess, rule="grade")
    opener, follower = sheet.attacks[link.opener.id].budget, sheet.attacks[move.id].budget
    if link.field == "combo" and opener and follower and follower.spent != opener.spent:
        message = f"{title} spends {counted(follower.spent, 'benefit point')}; its opener spends {opener.spent}."
        if follower.spent > opener.spent:
            sheet.problem("prerequisite", link.path, f"{message} They must match.", size=follower.spent - opener.spent)
        else:
            sheet.note("unspent", link.path, message)
