"""World maps and their pins in an archive. A map's picture is among the world's pictures."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.db.models import QuerySet

from campaigns.archive import records
from campaigns.models import Pin
from rules.documents import Path, dotted
from rules.validation import Malformed


def pins_within(campaign_id: UUID, written: Collection[UUID]) -> QuerySet[Pin]:
    """Find the pins whose maps and targets are in the archive, in its bin or out of it."""
    pins = Pin.objects.filter(campaign=campaign_id)
    rows = pins.values_list("pk", "world_map", "page", "mission", "other_map")
    strays = [key for key, *needed in rows if any(each and each not in written for each in needed)]
    return pins.exclude(pk__in=strays).order_by("created_at", "pk")


def with_its_picture(record: records.WorldMapRecord, section_of: Mapping[UUID, str]) -> records.WorldMapRecord:
    """The export may have had no room for the picture. The map then waits for another, with its pins."""
    is_there = record.picture_id and section_of.get(record.picture_id) == "pictures"
    return record if is_there else record.model_copy(update={"picture_id": None})


def check_pin(pin: records.PinRecord, path: Path) -> None:
    targets = [key for key in (pin.page_id, pin.mission_id, pin.other_map_id) if key]
    if len(targets) > 1 or not (targets or pin.label) or pin.world_map_id in targets:
        raise Malformed({dotted(path): "A pin has a label or one target, which isn't its own map."})
