"""The demo's map."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.access import Access
from campaigns.models import WorldMap
from campaigns.world_maps.demo_picture import SITES, draw_map
from campaigns.world_maps.operations import create_world_map, set_picture
from campaigns.world_maps.pins import create_pin
from campaigns.world_maps.shapes import PinFields, WorldMapFields

LABELS = {"harbour": "Gull Haven", "woods": "The Whispering Wood", "sea": "The Pale Sea", "farms": "Barley Downs"}


def add_demo_map(gm: Access, targets: Mapping[str, UUID], title: str = "The Greywater March") -> WorldMap:
    """Add a map that everyone sees. `targets` has the page or mission to pin at each of `SITES` that gets one."""
    world_map = WorldMap.objects.get(pk=create_world_map(gm, WorldMapFields(title=title, shown_to="all")).id)
    for site in {**LABELS, **targets}:
        (x, y), target = SITES[site], targets.get(site)
        create_pin(gm, world_map, PinFields(x=x, y=y, target=target, label="" if target else LABELS[site]))
    set_picture(gm, world_map, draw_map())
    return world_map
