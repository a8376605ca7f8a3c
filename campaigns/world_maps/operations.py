"""The maps of a campaign's world."""

from secrets import token_hex

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes

from campaigns.access import NOTHING_HERE, Access, enter_again
from campaigns.bin.operations import put_in_bin
from campaigns.links.sight import visible_rows
from campaigns.models import ALL, WorldMap
from campaigns.pictures.storing import store_pictures
from campaigns.pictures.uploads import read_upload
from campaigns.saving import check_room, fields_of
from campaigns.versions import VersionedPatch
from campaigns.world.audiences import as_stored
from campaigns.world_maps.reading import map_view, summaries
from campaigns.world_maps.shapes import MOST_MAPS, WorldMapFields, WorldMapSummary, WorldMapView
from campaigns.world_maps.storing import changing
from questhall.http.bodies import upload_size
from questhall.http.errors import NotFound
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from rules.collation import sort_key
from rules.documents import Document
from sheets.news import announce
from sheets.portraits.picture_process import MAP
from sheets.roles import Role


def list_world_maps(access: Access) -> list[WorldMapSummary]:
    """List the world's maps that you may see, by title."""
    maps = visible_rows(access, "world_map").order_by("created_at")
    return summaries(access, sorted(maps, key=lambda each: sort_key(each.title)))


def create_world_map(access: Access, asked: WorldMapFields) -> WorldMapView:
    """Add a map of the world. It has no picture until you put one."""
    check_room(access.campaign.worldmaps.all(), "maps", MOST_MAPS)
    return _write(access, WorldMap(campaign=access.campaign), asked)


def read_world_map(access: Access, world_map: WorldMap) -> WorldMapView:
    """Read a map, with the pins that you may see and the open missions at each."""
    return map_view(access, world_map)


def change_world_map(access: Access, world_map: WorldMap, patch: VersionedPatch[WorldMapFields]) -> WorldMapView:
    """Rename a map, or choose whom it is shown to."""
    return _write(
        access, world_map, patch.merged(world_map, WorldMapFields, lambda row: fields_of(row, WorldMapFields))
    )


def delete_world_map(access: Access, world_map: WorldMap) -> None:
    """Put a map in the bin, with its pins."""
    with changing(access, world_map):
        put_in_bin(world_map)


@documented(
    parameters=SAFE_WRITE, request={"application/octet-stream": OpenApiTypes.BINARY}, responses={200: WorldMapView}
)
def upload_world_map_picture(request: HttpRequest, access: Access, world_map: WorldMap) -> Document:
    """Give a map its picture, or replace that. Its pins stay as far across and down as they were.

    The body is a JPEG, PNG, WebP or GIF file of 50 MB at most.
    """
    image, fingerprint = read_upload(upload_size(request), request.read, MAP)
    return once(request, lambda: set_picture(access, world_map, image).model_dump(mode="json"), fingerprint)


@transaction.atomic
def set_picture(access: Access, world_map: WorldMap, image: bytes) -> WorldMapView:
    """Store a picture that has been read. That was done without the lock, so all is checked again."""
    access = enter_again(access, Role.GM)
    current = access.campaign.worldmaps.filter(pk=world_map.pk).first()
    if current is None:
        raise NotFound(NOTHING_HERE)
    with changing(access, current):
        [current.picture] = store_pictures(access, {f"Map {token_hex(10)}.webp": image})
    return map_view(access, current)


def _write(access: Access, world_map: WorldMap, fields: WorldMapFields) -> WorldMapView:
    if fields.shown_to == ALL and world_map.is_secret:
        # The news outlasts hiding the map again, so it gives no title.
        announce(access.campaign.pk, "There is a new map.", reverse("world-maps", args=[access.campaign.pk]))
    with changing(access, world_map):
        world_map.title, world_map.shown_to = fields.title, as_stored(access, fields.shown_to)
    return map_view(access, world_map)
