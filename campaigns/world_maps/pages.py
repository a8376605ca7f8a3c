"""The list of a world's maps, and one map."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.bin.operations import in_bin
from campaigns.links.sight import Target, visible_rows
from campaigns.models import LinkName, Page, Pin, WorldMap
from campaigns.pages import Context, frame
from campaigns.pictures.uploads import read_upload
from campaigns.world.backlinks import linked_from
from campaigns.world.reading import parent_titles
from campaigns.world_maps import operations as maps
from campaigns.world_maps.reading import pinned_on
from campaigns.world_maps.shapes import Coordinate, PinView
from questhall.http.errors import BadInput, Conflict, TooLarge
from questhall.http.heavy_work import Busy
from rules.collation import folded
from rules.fields import Model, Name
from sheets.characters.shapes import Id
from sheets.portraits.picture_process import MAP

MOST_CHOICES = 100
"""Of each kind of target. The rest are found by name."""


class MapQuery(Model):
    model_config = ConfigDict(extra="ignore")

    pin: Id | None = None
    """The chosen pin."""
    x: Coordinate | None = None
    y: Coordinate | None = None
    """Where a pin that isn't stored yet stands."""
    place: Id | None = None
    """The pin, or the mission with no pin, that the next tap places."""
    removed: Id | None = None
    """The map or pin that has just gone in the bin."""
    find: Name = ""


def map_list(access: Access, query: MapQuery) -> Context:
    return frame(access) | {"maps": maps.list_world_maps(access), "removed": _removed(access, query, WorldMap)}


def one_map(access: Access, world_map: WorldMap, query: MapQuery) -> Context:
    shown, may_edit = (
        maps.read_world_map(access, world_map),
        access.is_gm and not access.campaign.archived,
    )
    chosen = next((pin for pin in shown.pins if pin.id == query.pin), None)
    is_new = may_edit and query.x is not None and query.y is not None
    placeable: list[PinView | Target] = [*shown.pins, *(shown.unpinned or [])] if may_edit else []
    return frame(access) | {
        "map": shown,
        "players": access.player_names,
        "may_edit": may_edit,
        "chosen": chosen,
        "new_pin": query if is_new else None,
        "placing": next((each for each in placeable if each.id == query.place), None),
        "removed": _removed(access, query, Pin),
        "choices": _choices(access, world_map, query.find) if may_edit and (chosen or is_new) else None,
        "own_characters": access.own_characters,
        "backlinks": linked_from(access, world_map.pk),
        "pinned_on": pinned_on(access, world_map.pk),
    }


def upload_picture(request: HttpRequest, access: Access, world_map: WorldMap) -> tuple[str, str]:
    address, upload = reverse("world-map", args=[world_map.pk]), request.FILES.get("picture")
    try:
        if upload is None:
            raise BadInput("Choose a picture.")
        maps.set_picture(access, world_map, read_upload(upload.size or 0, upload.read, MAP)[0])
    except (BadInput, Busy, Conflict, TooLarge) as refusal:
        messages.error(request, f"The picture wasn't changed. {refusal.message}")
    return address, ""


def _removed(access: Access, query: MapQuery, model: type[WorldMap | Pin]) -> object:
    if not access.is_gm or not query.removed:
        return None
    return in_bin(access).filter(pk=query.removed, type=model.type_name()).first()


def _choices(access: Access, world_map: WorldMap, find: str) -> Context:
    """List what a pin can lead to, by kind, with the latest missions first."""
    kinds = {
        "Pages": visible_rows(access, "page").exclude(kind=Page.Kind.FOLDER).order_by("sort_name"),
        "Missions": visible_rows(access, "mission").order_by("-number"),
        "Maps": visible_rows(access, "world_map").exclude(pk=world_map.pk).order_by("title"),
    }
    named = LinkName.objects.filter(campaign=access.campaign, key__contains=folded(find)).values("target")
    groups = {}
    for kind, rows in kinds.items():
        titles = (rows.filter(pk__in=named) if find else rows).values_list(
            "pk", "plan__name" if kind == "Missions" else "title"
        )
        groups[kind] = dict(titles[:MOST_CHOICES])
    for key, parent in parent_titles(access, groups["Pages"]).items():
        groups["Pages"][key] += f", in {parent}"
    return {"groups": groups, "find": find, "is_long": find or MOST_CHOICES in map(len, groups.values())}
