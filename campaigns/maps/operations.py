"""Putting a map on an encounter's board, serving its picture, and keeping it for a scene."""

from math import ceil
from typing import Annotated

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field

from campaigns.access import NOTHING_HERE, Access, enter_again
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.encounters.unattended import after_the_foes
from campaigns.maps.fogging import NO_PICTURE, fogged_picture, picture_version, whole_picture
from campaigns.maps.pictures import store_picture
from campaigns.maps.uploads import UploadedMap, read_map
from campaigns.missions.operations import MissionView, set_scene_board
from campaigns.models import Encounter
from campaigns.shapes import View
from questhall.http.bodies import upload_size
from questhall.http.errors import BadInput, Conflict, NotFound
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from questhall.live.postponing import publishing_last
from rules.battle.laying import lay
from rules.battle.state import BattleState, Side
from rules.documents import Document
from rules.fields import Key, Model
from rules.space.board import MOST_SQUARES, Board, Offset, Picture, Starts
from rules.space.layouts import layout_board, layouts
from rules.space.squares import position_of_cell, square_of
from rules.validation import Malformed, parse
from sheets.portraits.pictures import size_of
from sheets.roles import Role

USUAL_SQUARES = 24
"""Along the longer side of a board that is made for a picture."""
PICTURES = {(200, "image/webp"): OpenApiTypes.BINARY, (200, "image/jpeg"): OpenApiTypes.BINARY}


class LayoutView(View):
    key: str
    name: str
    description: str
    board: Board


class ChosenLayout(Model):
    layout: Key


class LiningUp(Model):
    across: Annotated[float, Field(ge=1, le=MOST_SQUARES)]
    """How many squares wide the picture is. Its height follows from its shape."""
    x: Offset = 0
    """Where its left edge lies, in squares."""
    y: Offset = 0
    fit_board: bool = False
    """Resizes the board to end where the picture does."""


class ChosenScene(Model):
    scene: Key | None = None
    """A scene of the encounter's mission. By default, the one that it was prepared from."""


def list_layouts() -> list[LayoutView]:
    """List the ready layouts."""
    return [LayoutView(key=key, **layout._asdict()) for key, layout in layouts().items()]


@publishing_last()
def lay_layout(access: Access, encounter: Encounter, asked: ChosenLayout) -> EncounterView:
    """Replace the board with a ready layout, and put each side where it starts."""
    board = layout_board(asked.layout)
    with stepping(access, encounter) as opened:
        opened.summary = f"Laid out the {layouts()[asked.layout].name.lower()}"
        _replace_board(opened, board)
    return after_the_foes(opened)


@documented(
    parameters=SAFE_WRITE, request={"application/octet-stream": OpenApiTypes.BINARY}, responses={200: EncounterView}
)
def upload_map(request: HttpRequest, access: Access, encounter: Encounter) -> Document:
    """Put a map on the board.

    The body is a picture or a Universal VTT file, of 50 MB at most. The latter sets the size, walls and doors.
    A picture goes under the board as it is, or under a new one.
    """
    upload = read_map(upload_size(request), request.read)
    return once(request, lambda: set_map(access, encounter, upload).model_dump(mode="json"), upload.fingerprint)


@transaction.atomic
@publishing_last()
def set_map(access: Access, encounter: Encounter, upload: UploadedMap) -> EncounterView:
    """Store a map that has been read. That was done without the lock, so all is checked again."""
    access = enter_again(access, Role.GM)
    row = access.campaign.encounters.filter(pk=encounter.pk).first()
    if row is None:
        raise NotFound(NOTHING_HERE)
    with stepping(access, row) as opened:
        opened.summary = "Uploaded a map"
        board = upload.board or opened.battle.state.board
        if upload.image:
            pixels = size_of(upload.image)
            board = board or _board_for(*pixels)
            width, height = upload.extent or _within(board, *pixels)
            picture = Picture(digest=store_picture(access.campaign.pk, upload.image), width=width, height=height)
            board = board.changed(picture=picture)
        assert board
        if upload.board:
            _replace_board(opened, board)
        else:
            lay(opened.battle, board)
    return after_the_foes(opened)


@documented(
    parameters=[
        OpenApiParameter("v", str, description="As in the board's `picture.url`, so that it can be cached."),
        OpenApiParameter("as", str, enum=["player"], description="Gives a GM the players' picture."),
    ],
    responses=PICTURES,
)
def read_map_picture(request: HttpRequest, access: Access, encounter: Encounter) -> HttpResponse:
    """Get the board's picture.

    While there is fog, a player's is black outside the revealed squares.
    """
    if request.GET.get("as", "player") != "player":
        raise BadInput("as: Must be “player”, or left out.", field="as")
    board = Board.model_validate(encounter.state["board"]) if encounter.state.get("board") else None
    if board is None or board.picture is None:
        raise NotFound(NO_PICTURE)
    for_gm = access.is_gm and "as" not in request.GET
    is_current = request.GET.get("v") == picture_version(board, for_gm=for_gm)
    headers = {"Cache-Control": "private, max-age=86400" if is_current else "private, no-cache"}
    if for_gm or board.fog == "off":
        return HttpResponse(whole_picture(access.campaign.pk, board.picture.digest), "image/webp", headers=headers)
    return HttpResponse(fogged_picture(access.campaign.pk, board), "image/jpeg", headers=headers)


@publishing_last()
def line_up_picture(access: Access, encounter: Encounter, asked: LiningUp) -> EncounterView:
    """Line the picture up with the grid, keeping its shape."""
    with stepping(access, encounter) as opened:
        board, picture = _with_a_picture(opened)
        width, height = size_of(whole_picture(access.campaign.pk, picture.digest))
        place = {"x": asked.x, "y": asked.y, "width": asked.across, "height": round(asked.across * height / width, 4)}
        picture = parse(Picture, picture.document() | place, ("picture",))
        if asked.fit_board:
            size = Board(width=_squares(picture.x + picture.width), height=_squares(picture.y + picture.height))
            cells = {key: kind for key, kind in board.cells.items() if size.has(position_of_cell(key))}
            board = board.changed(width=size.width, height=size.height, cells=cells)
        opened.summary = "Lined up the map"
        lay(opened.battle, board.changed(picture=picture).with_revealed(board.revealed_positions))
    return after_the_foes(opened)


def remove_map_picture(access: Access, encounter: Encounter) -> EncounterView:
    """Take the picture away, and leave the rest of the board."""
    with stepping(access, encounter) as opened:
        if board := opened.battle.state.board:
            opened.summary, opened.battle.state.board = "Removed the map's picture", board.changed(picture=None)
    return encounter_view(opened)


def keep_map_for_scene(access: Access, encounter: Encounter, asked: ChosenScene) -> MissionView:
    """Keep the board for a scene of the encounter's mission, whose fights then start on it.

    Before the fight starts, it also keeps where each side stands, and what the fog has left.
    """
    state, scene = BattleState.model_validate(encounter.state), asked.scene or encounter.scene
    if state.board is None:
        raise Conflict("This encounter is on the line, so it has no map to keep.")
    if encounter.mission is None:
        raise Conflict("This encounter isn't part of a mission, so there is no scene to keep its map for.")
    if not scene:
        raise Malformed({"scene": "Choose one of the mission's scenes."})
    if encounter.status == Encounter.Status.PREPARING:
        board = state.board.changed(starts=Starts(party=_start(state, "party"), foes=_start(state, "foes")))
    else:
        board = state.board.changed(revealed={})
    shown = set_scene_board(access, encounter.mission, scene, board)
    if encounter.scene != scene:
        Encounter.objects.filter(pk=encounter.pk).update(scene=scene)
    return shown


def _start(state: BattleState, side: Side) -> list[int] | None:
    assert state.board
    first = min(
        (unit for unit in state.units.values() if unit.side == side), key=lambda unit: unit.arrival, default=None
    )
    return list(square_of(first.position)) if first else getattr(state.board.starts, side)


def _replace_board(opened: OpenEncounter, board: Board) -> None:
    """How diagonals count, and whether there is fog, are the GM's choices and no part of a map."""
    if before := opened.battle.state.board:
        board = board.changed(diagonals=before.diagonals, fog=before.fog)
    lay(opened.battle, board, afresh=True)


def _with_a_picture(opened: OpenEncounter) -> tuple[Board, Picture]:
    board = opened.battle.state.board
    if board is None or board.picture is None:
        raise NotFound(NO_PICTURE)
    return board, board.picture


def _board_for(width: int, height: int) -> Board:
    scale = USUAL_SQUARES / max(width, height)
    return Board(width=_squares(width * scale), height=_squares(height * scale))


def _within(board: Board, width: int, height: int) -> tuple[float, float]:
    """Make a picture as large as fits on the board."""
    scale = min(board.width / width, board.height / height)
    return round(width * scale, 4), round(height * scale, 4)


def _squares(length: float) -> int:
    """A sliver of a square, as from rounding a picture's size, doesn't count."""
    return min(max(ceil(length - 0.1), 1), MOST_SQUARES)
