"""Maps and their pins as one member sees them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.access import Access
from campaigns.links.following import follow
from campaigns.links.sight import Target, link_of, targets, visible_rows
from campaigns.missions.operations import MISSIONS_BY_ID, MissionView, mission_views
from campaigns.models import GMS, Link, Mission, Picture, Pin, WorldMap
from campaigns.queries import MemberQuery
from campaigns.world.audiences import visible
from campaigns.world_maps.shapes import (
    MissionNotice,
    PinnedOn,
    PinView,
    WorldMapPicture,
    WorldMapSummary,
    WorldMapView,
)
from questhall.databases.compiled_queries import ID, IDS, CompiledQuery
from rules.collation import sort_key

TARGET_FIELDS = {"page": "page", "mission": "mission", "world_map": "other_map"}
"""A pin's field for each kind of target."""
_OPEN = MemberQuery(lambda access: _open_missions(access).values_list("pk", flat=True))
_LINKS = CompiledQuery(
    lambda: Link.objects.filter(source__in=IDS, secret=False).values_list("source", "address", "target")
)


def visible_pins(access: Access) -> QuerySet[Pin]:
    """Find the pins that a member may see, along with their maps and their targets."""
    pins = Pin.objects.filter(campaign=access.campaign, world_map__in=visible_rows(access, "world_map"))
    for kind, field in TARGET_FIELDS.items():
        pins = pins.filter(Q(**{field: None}) | Q(**{f"{field}__in": visible_rows(access, kind)}))
    return visible(access, pins)


def pinned_on(access: Access, target: UUID) -> list[PinnedOn]:
    """List the maps on which a member can find a page, a mission or a map, by title."""
    found = {
        key: PinnedOn(pin=pin, map=key, title=title, link=f"{link_of(access, 'world_map', key)}?pin={pin}")
        for pin, key, title in _pins_to.all(access, id=target)
    }
    return sorted(found.values(), key=lambda each: sort_key(each.title))


@MemberQuery
def _pins_to(access: Access) -> QuerySet[Pin, Any]:
    pins = visible_pins(access).filter(Q(page=ID) | Q(mission=ID) | Q(other_map=ID))
    return pins.order_by("-created_at").values_list("pk", "world_map", "world_map__title")


@MemberQuery
def _pins_in(access: Access) -> QuerySet[Pin]:
    return visible_pins(access).filter(world_map=ID).order_by("created_at")


def summaries(access: Access, maps: Sequence[WorldMap]) -> list[WorldMapSummary]:
    sizes = Picture.objects.filter(pk__in=[each.picture_id for each in maps]).values_list("pk", "width", "height")
    pictures: dict[UUID | None, WorldMapPicture] = {
        key: WorldMapPicture(link=link_of(access, "picture", key), width=width, height=height)
        for key, width, height in sizes
    }
    return [
        WorldMapSummary.model_validate(_fields_seen(access, each) | {"picture": pictures.get(each.picture_id)})
        for each in maps
    ]


def map_view(access: Access, world_map: WorldMap) -> WorldMapView:
    pins = pin_views(access, _pins_in.all(access, id=world_map.pk))
    return WorldMapView(
        **dict(summaries(access, [world_map])[0]),
        pins=sorted(pins, key=lambda pin: sort_key(pin.title)),
        unpinned=_unpinned(access, pins) if access.is_gm else None,
    )


def pin_views(access: Access, pins: Sequence[Pin]) -> list[PinView]:
    """Describe pins that this member may see."""
    ids = {kind: {getattr(pin, f"{field}_id") for pin in pins} - {None} for kind, field in TARGET_FIELDS.items()}
    found = targets(access, ((kind, key) for kind, keys in ids.items() for key in keys))
    notices = _notices(access, ids["mission"], ids["page"])
    secret = _for_gms_alone(access, ids) if access.is_gm else set()
    views = []
    for pin in pins:
        target = found[pin.target_id] if pin.target_id else None
        shown = {
            "map": pin.world_map_id,
            "title": pin.label or (target.title if target else ""),
            "target": target,
            "missions": notices[target.id] if target else [],
            "hidden": (pin.shown_to == GMS or pin.target_id in secret) if access.is_gm else None,
        }
        views.append(PinView.model_validate(_fields_seen(access, pin) | shown))
    return views


def _fields_seen(access: Access, row: WorldMap | Pin) -> dict[str, Any]:
    """A version would count the secret changes, and an audience name the others who are in on it."""
    return vars(row) | ({} if access.is_gm else {"version": None, "shown_to": None})


def _for_gms_alone(access: Access, ids: dict[str, set[UUID]]) -> set[UUID]:
    return {key for kind, keys in ids.items() for key in _secret.all(access, kind, ids=keys)}


@MemberQuery
def _secret(access: Access, kind: str) -> QuerySet[Any, UUID]:
    secret = Q(status=Mission.Status.DRAFT) if kind == "mission" else Q(shown_to=GMS)
    return visible_rows(access, kind).filter(secret, pk__in=IDS).values_list("pk", flat=True)


def _open_missions(access: Access) -> QuerySet[Mission]:
    return access.campaign.missions.filter(status=Mission.Status.OPEN)


def _notices(access: Access, missions: set[UUID], pages: Collection[UUID]) -> defaultdict[UUID, list[MissionNotice]]:
    """Give each of these missions its own notice, and each page those of the open missions that link to it."""
    shown_at = defaultdict[UUID | None, set[UUID]](set, {key: {key} for key in missions})
    # In two queries, as PostgreSQL plans them badly as one while its statistics are stale.
    links = _LINKS.all(ids=_OPEN.all(access)) if pages else []
    # A link has a row for each thing that it could mean, and leads to only one of them.
    for (mission, _), page in follow(access, (link[:2] for link in links if link[2] in pages)).items():
        shown_at[mission].add(page.id)
    notices = defaultdict[UUID, list[MissionNotice]](list)
    if rows := MISSIONS_BY_ID.all(access, ids=shown_at):
        for view in mission_views(access, rows, with_scenes=False):
            for target in shown_at[view.id]:
                notices[target].append(_notice(view))
    return notices


def _notice(mission: MissionView) -> MissionNotice:
    taken = sum(place.status == "confirmed" for place in mission.signups)
    return MissionNotice.model_validate(
        dict(mission)
        | {
            "is_voting": bool(mission.times) and not mission.starts_at,
            "places_left": mission.capacity - taken if mission.capacity else None,
        }
    )


def _unpinned(access: Access, pins: Sequence[PinView]) -> list[Target]:
    here = {notice.id for pin in pins for notice in pin.missions}
    return [
        Target(type="mission", id=key, title=str(name), link=link_of(access, "mission", key))
        for key, name in _without_pins.all(access)
        if key not in here
    ]


@MemberQuery
def _without_pins(access: Access) -> QuerySet[Mission, Any]:
    pinned = visible_pins(access).exclude(mission=None).values("mission")
    return _open_missions(access).exclude(pk__in=pinned).order_by("number").values_list("pk", "plan__name")
