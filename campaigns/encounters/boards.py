"""Laying, painting and taking away an encounter's board, and opening its doors."""

from campaigns.access import Access
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.encounters.unattended import after_the_foes
from campaigns.models import Encounter
from questhall.http.errors import Conflict, NotFound
from questhall.http.patches import Patch
from questhall.live.postponing import publishing_last
from rules.battle.battle import LogEntry
from rules.battle.laying import can_reach_door, lay
from rules.documents import Document, leaves
from rules.play.actors import Report
from rules.space.board import Board, Cell
from rules.space.fog import without_the_unseen
from rules.space.squares import position_of_cell
from rules.validation import Malformed, parse
from sheets.roles import Role


class BoardChange(Board):
    """A merge patch on the board. On the line, `width` and `height` make one."""

    reveal: dict[Cell, bool] = {}
    """Lifts the fog from these squares or, with false, brings it back."""


@publishing_last()
def change_board(access: Access, encounter: Encounter, patch: Patch[BoardChange]) -> EncounterView:
    """Paint, resize or reveal the board, with a merge patch.

    On their turn, a player can open or close a door that their combatant is beside.
    """
    with stepping(access, encounter) as opened:
        asked, before = patch.document(BoardChange), opened.battle.state.board
        if doors := _doors_swung(asked):
            _swing(opened, doors)
        else:
            access.role.require(Role.GM, "change the board")
            opened.summary = "Changed the fog" if asked.keys() <= {"reveal", "revealed", "fog"} else "Changed the board"
            lay(opened.battle, _changed(before, patch, asked))
    return after_the_foes(opened)


def remove_board(access: Access, encounter: Encounter) -> EncounterView:
    """Put the encounter on the game's line, with each side where it starts."""
    with stepping(access, encounter) as opened:
        opened.summary = "Went back to the line"
        lay(opened.battle, None)
    return encounter_view(opened)


def _changed(before: Board | None, patch: Patch[BoardChange], asked: Document) -> Board:
    current = before.document() if before else {}
    if before and asked.keys() & {"width", "height"}:
        size = parse(Board, {side: asked.get(side, current[side]) for side in ("width", "height")})
        current["cells"] = {key: kind for key, kind in before.cells.items() if size.has(position_of_cell(key))}
    change = patch.onto(BoardChange, current)
    if change.picture and change.picture.digest != current.get("picture", {}).get("digest"):
        raise Malformed({"picture.digest": "Upload a picture to `board/map/` to change it."})
    board = Board.model_construct(**{name: getattr(change, name) for name in Board.model_fields})
    lifted = {position_of_cell(key): is_lifted for key, is_lifted in change.reveal.items()}
    return board.with_revealed(each for each in {*board.revealed_positions, *lifted} if lifted.get(each, True))


def _doors_swung(asked: Document) -> dict[str, bool]:
    """Find the doors that a patch opens or closes, if that is all that it does."""
    changes = list(leaves(asked))
    if all(len(path) == 3 and path[::2] == ("doors", "open") and type(to) is bool for path, to in changes):
        return {path[1]: to for path, to in changes}
    return {}


def _swing(opened: OpenEncounter, doors: dict[str, bool]) -> None:
    battle, board = opened.battle, opened.battle.state.board
    seen = (board if opened.access.is_gm else without_the_unseen(board)).doors if board else {}
    if board is None or not doors.keys() <= seen.keys():
        raise NotFound("There is no such door.")
    swung = {key: seen[key].model_copy(update={"open": to}) for key, to in doors.items() if seen[key].open != to}
    verb = "Opened" if any(doors.values()) else "Closed"
    if swung and not opened.access.is_gm:
        opened.require_running()
        opened.require_nothing_waiting()
        unit = battle.state.turn
        if not (unit and opened.owns(unit)):
            raise Conflict("You can open or close a door only on your turn.")
        if not all(can_reach_door(battle, unit, door) for door in swung.values()):
            raise Conflict(f"{opened.name(unit)} must be beside that door, and able to move.")
        report = Report(f"{verb} a door")
        battle.log.append(LogEntry(unit, report, report))
    opened.summary, battle.state.board = f"{verb} a door", board.changed(doors=board.doors | swung)
