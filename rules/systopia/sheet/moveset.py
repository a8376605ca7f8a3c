"""The attacks as a set: their slots, the eleven that a character needs, move points, and links between them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.arithmetic import round_down
from rules.gear import Belongings
from rules.sheet import Budget, Part, Sheet, Stat
from rules.systopia.catalog.types import Grade, Slot, SystopiaCatalog
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.attack_rules import evaluate_attack
from rules.systopia.sheet.attacks import BuiltAttack
from rules.wording import counted, listed

FREE_SPECIALS = 4
EXTRA_SPECIAL_COST = 2
FAMILY_NOUNS = {"special": ("special", ""), "smash": ("smash", "smashes"), "normal": ("ground normal", "")}

LinkField = Literal["combo", "random_moves"]


class Link(NamedTuple):
    """A Combo or Random Attack's link from one attack to another."""

    opener: BuiltAttack
    field: LinkField
    place: str
    target: str

    @property
    def path(self) -> str:
        return f"{self.opener.path}.{self.field}.{self.place}"


def in_slot_order(attacks: Mapping[str, BuiltAttack], catalog: SystopiaCatalog) -> list[BuiltAttack]:
    places = {key: place for place, key in enumerate(catalog.slots)}
    return sorted(attacks.values(), key=lambda attack: places.get(attack.design.slot or "", len(places)))


def evaluate_moveset(
    sheet: Sheet, attacks: Mapping[str, BuiltAttack], extra_points: list[Part], gear: Belongings, rules: SystopiaRules
) -> None:
    for attack in attacks.values():
        sheet.attacks[attack.id] = evaluate_attack(sheet, attack, gear, rules)
    created = created_by(attacks)
    _check_links(sheet, attacks, created, rules.catalog)
    own = [attack for attack in attacks.values() if attack.id not in created]
    _spend_move_points(sheet, own, extra_points)
    _check_slots(sheet, own, rules.catalog)
    _note_unfinished(sheet, own, rules.catalog)
    _note_throws_with_no_grab(sheet, attacks)


def free_slots(attacks: Sequence[BuiltAttack], catalog: SystopiaCatalog) -> list[Slot]:
    held = {attack.design.slot for attack in attacks}
    return [slot for slot in catalog.slots.values() if slot.key not in held]


# Book: Attacks.
def missing_slots(attacks: Sequence[BuiltAttack], catalog: SystopiaCatalog) -> list[Slot]:
    """List the required slots still to fill. An attack with no slot yet stands in for one of its family's."""
    stand_ins = Counter(attack.type.family for attack in attacks if attack.design.slot not in catalog.slots)
    missing = []
    for slot in free_slots(attacks, catalog):
        if slot.required:
            stand_ins[slot.family] -= 1
            if stand_ins[slot.family] < 0:
                missing.append(slot)
    return missing


# Book: Levels of Special Attacks.
def _spend_move_points(sheet: Sheet, attacks: Sequence[BuiltAttack], extra_points: list[Part]) -> None:
    level = sheet["level"]
    points = sheet.budgets["move_points"] = Budget("Move points")
    points.grant(f"Level {level} ÷ 4, rounded down", round_down(Fraction(level, 4))).include(extra_points)
    specials = [attack for attack in attacks if attack.special]
    for attack in specials:
        points.spend(f"{attack.design.title}: {attack.grade.name}", attack.grade.move_points)
    if (extra := len(specials) - FREE_SPECIALS) > 0:
        points.spend(f"{counted(extra, 'special')} beyond the fourth", extra * EXTRA_SPECIAL_COST)
    sheet.check_budget(points, "attacks", "Lower a grade, or drop an extra special.")


# Ruling: slots.
def _check_slots(sheet: Sheet, attacks: Sequence[BuiltAttack], catalog: SystopiaCatalog) -> None:
    open_families = {slot.family for slot in free_slots(attacks, catalog)}
    holders: dict[str, BuiltAttack] = {}
    for attack in attacks:
        path = f"{attack.path}.slot"
        if attack.design.slot is None:
            if attack.type.family in open_families:
                sheet.note("missing_choice", path, "Choose the attack's slot.")
        elif slot := sheet.look_up(catalog.slots, attack.design.slot, path, "slot"):
            if slot.family != attack.type.family:
                message = (
                    f"{slot.name} holds a {slot.family}, not a {attack.design.type} attack. Change one of the two."
                )
                sheet.problem("not_allowed", path, message, rule="type")
            holder = holders.setdefault(slot.key, attack)
            if holder is not attack:
                sheet.problem("not_allowed", path, f"{slot.name} already holds {holder.design.title}.", rule="held")


def _note_unfinished(sheet: Sheet, attacks: Sequence[BuiltAttack], catalog: SystopiaCatalog) -> None:
    if missing := Counter(slot.family for slot in missing_slots(attacks, catalog)):
        wanted = [counted(count, *FAMILY_NOUNS[family]) for family, count in missing.items()]
        sheet.note("unfinished", "attacks", f"Still to design: {listed(wanted)}.")
    if undescribed := [attack for attack in attacks if not attack.design.description]:
        others = f", and {len(undescribed) - 1} more" if undescribed[1:] else ""
        sheet.note("missing_choice", f"{undescribed[0].path}.description", f"Describe this attack{others}.")


def places(attack: BuiltAttack, field: LinkField) -> range:
    """Give the places that count now. A link beyond them is kept and ignored."""
    if field == "combo":
        return range(1, attack.count("combo") + 1)
    # Face 1 is the dud.
    return range(2, attack.grade.random_faces + 1) if attack.is_random else range(0)


# Book: Benefits.
def highest_grade(attack: BuiltAttack, field: LinkField, place: str, catalog: SystopiaCatalog) -> Grade:
    """Give the highest grade of the attack that a link creates."""
    if field == "combo":
        return attack.grade
    # Faces 2 and 3 are alpha, 4 and 5 beta, and 6 and 7 gamma.
    face = int(place)
    return catalog.grades[{8: "epsilon", 9: "omega"}.get(face) or ("alpha", "beta", "gamma")[face // 2 - 1]]


def links_from(attack: BuiltAttack) -> list[Link]:
    if not attack.design.combo and not attack.design.random_moves:
        return []
    both: tuple[tuple[LinkField, dict[str, str]], ...] = (
        ("combo", attack.design.combo),
        ("random_moves", attack.design.random_moves),
    )
    return [
        Link(attack, field, place, target)
        for field, targets in both
        for place, target in targets.items()
        if int(place) in places(attack, field)
    ]


# Ruling: linked-moves.
def created_by(attacks: Mapping[str, BuiltAttack]) -> dict[str, list[Link]]:
    """Find the attacks that exist only through links, which is to say the linked ones with no slot."""
    created: dict[str, list[Link]] = {}
    for attack in attacks.values():
        for link in links_from(attack):
            if link.target in attacks and attacks[link.target].design.slot is None:
                created.setdefault(link.target, []).append(link)
    return created


def _loops(attacks: Mapping[str, BuiltAttack]) -> Iterator[Link]:
    """Find each link that closes a cycle. The walk has no recursion, as chains can be 500 long."""
    finished: set[str] = set()
    for start in sorted(attacks):
        trail = {} if start in finished else {start: iter(links_from(attacks[start]))}
        while trail:
            current = next(reversed(trail))
            link = next(trail[current], None)
            if link is None:
                finished.add(trail.popitem()[0])
            elif link.target in trail:
                yield link
            elif link.target in attacks and link.target not in finished:
                trail[link.target] = iter(links_from(attacks[link.target]))


def _check_links(
    sheet: Sheet, attacks: Mapping[str, BuiltAttack], created: Mapping[str, list[Link]], catalog: SystopiaCatalog
) -> None:
    for attack in attacks.values():
        if not attack.has("combo") and not attack.is_random:
            continue
        links = links_from(attack)
        for link in links:
            gone = f"{attack.design.title} leads to an attack that isn't on the sheet. Pick another."
            sheet.look_up(attacks, link.target, link.path, "attack", gone)
        fields: tuple[tuple[LinkField, str], ...] = (("combo", "Combo"), ("random_moves", "Random Attack"))
        for field, name in fields:
            if missing := len(places(attack, field)) - sum(link.field == field for link in links):
                sheet.note("missing_choice", f"{attack.path}.{field}", f"{name} needs {counted(missing, 'more move')}.")
    for link in _loops(attacks):
        sheet.problem("not_allowed", link.path, "This link leads back to where it started.", rule="loop")
    for target, links in created.items():
        for link in links:
            _check_created(sheet, link, attacks[target], catalog)
        if all(link.field == "combo" for link in links):
            stats = sheet.attacks[target].stats
            if "strikes" in stats:
                stats["strike_sp"] = Stat("SP for each extra strike").include(stats["sp"].parts)
            stats["sp"].become("Only a combo's opener pays", 0)
        elif all(link.field == "random_moves" for link in links):
            _note_useless_on_a_face(sheet, attacks[target], catalog)


# Ruling: random-faces.
def _note_useless_on_a_face(sheet: Sheet, face: BuiltAttack, catalog: SystopiaCatalog) -> None:
    for entry in map(catalog.benefit_or_drawback, face.counts):
        if entry.chosen_first and face.has(entry.key):
            message = f"{entry.name} does nothing on a face of the die. Put it on the Random Attack itself."
            sheet.note("no_effect", face.path_of(entry.key), message)


def _note_throws_with_no_grab(sheet: Sheet, attacks: Mapping[str, BuiltAttack]) -> None:
    throws = [attack for attack in attacks.values() if attack.has("throw-attack")]
    if throws and not any(attack.has("grab") and not attack.always_lands for attack in attacks.values()):
        message = "A throw only follows a grab, and none of your attacks can grab."
        sheet.note("no_effect", throws[0].path_of("throw-attack"), message)


# Ruling: combo-follow-ups.
def _check_created(sheet: Sheet, link: Link, attack: BuiltAttack, catalog: SystopiaCatalog) -> None:
    title, most = attack.design.title, highest_grade(link.opener, link.field, link.place, catalog)
    if attack.special and not link.opener.special:
        message = f"A {link.opener.design.type} attack can't create a special such as {title}."
        sheet.problem("not_allowed", link.path, message, rule="special")
    elif (excess := attack.grade.move_points - most.move_points) > 0:
        sheet.problem("not_allowed", link.path, f"{title} can be {most.name} at most.", size=excess, rule="grade")
    opener, follower = sheet.attacks[link.opener.id].budget, sheet.attacks[attack.id].budget
    if link.field == "combo" and opener and follower and follower.spent != opener.spent:
        message = f"{title} spends {counted(follower.spent, 'benefit point')}; its opener spends {opener.spent}."
        if follower.spent > opener.spent:
            sheet.problem("prerequisite", link.path, f"{message} They must match.", size=follower.spent - opener.spent)
        else:
            sheet.note("unspent", link.path, message)
