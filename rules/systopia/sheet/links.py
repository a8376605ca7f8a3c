"""Combo and Random Attack: links from one attack to others."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from rules.sheet import Sheet
from rules.systopia.catalog.types import Grade, SystopiaCatalog
from rules.systopia.sheet.move import Move
from rules.wording import counted

LinkField = Literal["combo", "random_moves"]


class Link(NamedTuple):
    opener: Move
    field: LinkField
    place: str
    target: str

    @property
    def path(self) -> str:
        return f"{self.opener.path}.{self.field}.{self.place}"


def places(move: Move, field: LinkField) -> range:
    """The places that count now. A link beyond them is kept and ignored."""
    if field == "combo":
        return range(1, move.count("combo") + 1)
    # Face 1 is the dud.
    return range(2, move.grade.random_faces + 1) if move.has("random-attack") else range(0)


def highest_grade(move: Move, field: LinkField, place: str, catalog: SystopiaCatalog) -> Grade:
    """Of the move that a link creates. Faces 2 and 3 are alpha, 4 and 5 beta, 6 and 7 gamma, 8 epsilon, 9 omega."""
    if field == "combo":
        return move.grade
    face = int(place)
    return catalog.grades[{8: "epsilon", 9: "omega"}.get(face) or ("alpha", "beta", "gamma")[face // 2 - 1]]


def links_from(move: Move) -> list[Link]:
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


def created_by(moves: Mapping[str, Move]) -> dict[str, list[Link]]:
    """The attacks that exist only through links, which is to say the linked ones with no slot."""
    created: dict[str, list[Link]] = {}
    for move in moves.values():
        for link in links_from(move):
            if link.target in moves and moves[link.target].attack.slot is None:
                created.setdefault(link.target, []).append(link)
    return created


def loops(moves: Mapping[str, Move]) -> Iterator[Link]:
    """Each link that closes a cycle. A depth-first walk, without recursion as chains can be 500 long."""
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


def check_links(
    sheet: Sheet, moves: Mapping[str, Move], created: Mapping[str, list[Link]], catalog: SystopiaCatalog
) -> None:
    for move in moves.values():
        links = links_from(move)
        for link in links:
            gone = f"{move.attack.title} leads to an attack that isn't on the sheet. Pick another."
            sheet.look_up(moves, link.target, link.path, "attack", gone)
        fields: tuple[tuple[LinkField, str], ...] = (("combo", "Combo"), ("random_moves", "Random Attack"))
        for field, name in fields:
            if missing := len(places(move, field)) - sum(link.field == field for link in links):
                sheet.note("missing_choice", f"{move.path}.{field}", f"{name} needs {counted(missing, 'more move')}.")
    for link in loops(moves):
        sheet.problem("not_allowed", link.path, "This link leads back to where it started.", rule="loop")
    for target, links in created.items():
        for link in links:
            _check_created(sheet, link, moves[target], catalog)
        if all(link.field == "combo" for link in links):
            sheet.attacks[target].stats["sp"].become("Only a combo's opener pays", 0)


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
