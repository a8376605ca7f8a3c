"""The map card of an encounter's page."""

from collections import defaultdict
from functools import cache

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from campaigns.access import Access
from campaigns.maps.operations import set_map
from campaigns.maps.uploads import read_map
from campaigns.models import Encounter
from campaigns.pages import Context
from questhall.http.errors import BadInput, Conflict, TooLarge
from questhall.http.heavy_work import Busy
from rules.space.layouts import layouts

WHAT_A_MAP_IS = ("width", "height", "cells", "walls", "doors", "picture", "fog", "diagonals")


def map_card(encounter: Encounter) -> Context:
    scenes = encounter.mission.plan.get("scenes", {}) if encounter.mission else {}
    ordered = sorted(scenes, key=lambda key: (scenes[key].get("order", 0), key))
    names = {key: scenes[key].get("name") or f"Scene {place}" for place, key in enumerate(ordered, 1)}
    kept, board = scenes.get(encounter.scene, {}).get("board"), encounter.state.get("board")
    is_kept = bool(kept and board) and all(kept.get(name) == board.get(name) for name in WHAT_A_MAP_IS)
    of_the_scene = {"scene": encounter.scene, "has_map": bool(kept), "is_kept": is_kept}
    return {"map_card": {"layouts": _previews(), "scenes": names, **of_the_scene}}


def upload_map(request: HttpRequest, access: Access, encounter: Encounter) -> tuple[str, str]:
    address, upload = reverse("encounter", args=[encounter.pk]), request.FILES.get("map")
    try:
        if upload is None:
            raise BadInput("Choose a picture or a Universal VTT file.")
        read = read_map(upload.size or 0, upload.read)
        set_map(access, encounter, read)
    except (BadInput, Busy, Conflict, TooLarge) as refusal:
        messages.error(request, f"The map wasn't changed. {refusal.message}")
        return address, ""
    if read.board is None:
        return (
            address,
            "The picture is under the board. Line it up with the grid in the Map card.",
        )
    return address, "The map is on the board, with its walls and doors."


@cache
def _previews() -> list[Context]:
    """Give each layout with an SVG path for each kind of square."""
    previews = []
    for key, layout in layouts().items():
        paths: defaultdict[str, str] = defaultdict(str)
        for cell, kind in layout.board.cells.items():
            paths[kind] += f"M{cell}h1v1h-1z"
        previews.append({"key": key, "paths": dict(paths), **layout._asdict()})
    return previews
