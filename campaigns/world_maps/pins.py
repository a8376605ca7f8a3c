"""The pins in a map."""

from uuid import UUID

from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.bin.operations import put_in_bin
from campaigns.links.sight import visible_rows
from campaigns.models import Page, Pin, WorldMap
from campaigns.saving import check_room
from campaigns.versions import VersionedPatch
from campaigns.world.audiences import as_stored
from campaigns.world_maps.reading import TARGET_FIELDS, pin_views, pinned_on, visible_pins
from campaigns.world_maps.shapes import MOST_PINS, PinFields, PinnedOn, PinView
from campaigns.world_maps.storing import changing
from questhall.http.errors import Conflict
from rules.documents import Document
from rules.fields import Model
from rules.validation import Malformed
from sheets.characters.shapes import Id


class PinFilter(Model):
    model_config = ConfigDict(extra="ignore")

    target: Id | None = None
    """A page, a mission or a map."""


def find_pins(access: Access, asked: PinFilter) -> list[PinnedOn]:
    """List the maps on which something is pinned, by title."""
    return pinned_on(access, asked.target) if asked.target else []


def create_pin(access: Access, world_map: WorldMap, asked: PinFields) -> PinView:
    """Put a pin in a map. It needs a label, a target or both."""
    check_room_for_pin(access, world_map)
    return _write(access, Pin(campaign=access.campaign, world_map=world_map), asked)


def read_pin(access: Access, pin: Pin) -> PinView:
    """Read a pin."""
    return pin_views(access, [pin])[0]


def change_pin(access: Access, pin: Pin, patch: VersionedPatch[PinFields]) -> PinView:
    """Move or change a pin."""
    return _write(access, pin, patch.merged(pin, PinFields, _document))


def delete_pin(access: Access, pin: Pin) -> None:
    """Put a pin in the bin."""
    with changing(access, pin):
        put_in_bin(pin)


def check_room_for_pin(access: Access, world_map: WorldMap) -> None:
    check_room(visible_pins(access).filter(world_map=world_map), "pins in a map", MOST_PINS)


def check_can_stand(pin: Pin) -> None:
    for needed in (pin.world_map, pin.target):
        if needed and needed.is_binned:
            raise Conflict(f"Bring back “{needed}” first.")


def _document(pin: Pin) -> Document:
    fields = {"x": pin.x, "y": pin.y, "label": pin.label, "shown_to": pin.shown_to}
    return fields | ({"target": str(pin.target_id)} if pin.target_id else {})


def _write(access: Access, pin: Pin, fields: PinFields) -> PinView:
    if not fields.label and not fields.target:
        raise Malformed({"label": "Give the pin a label, or choose what it leads to."})
    with changing(access, pin):
        pin.x, pin.y, pin.label = fields.x, fields.y, fields.label
        pin.shown_to = as_stored(access, fields.shown_to)
        if fields.target != pin.target_id:
            _aim(access, pin, fields.target)
    return read_pin(access, pin)


def _aim(access: Access, pin: Pin, target: UUID | None) -> None:
    for kind, field in TARGET_FIELDS.items():
        setattr(pin, field, visible_rows(access, kind).filter(pk=target).first() if target else None)
    if target and (pin.target is None or (pin.page and pin.page.kind == Page.Kind.FOLDER)):
        raise Malformed({"target": "This campaign has no such page, mission or map."})
    if target == pin.world_map_id:
        raise Malformed({"target": "A pin can't lead to the map that it is in."})
