"""Storing a change to a map or a pin, and telling only those who can see that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from campaigns.access import Access
from campaigns.links.indexing import index
from campaigns.links.texts import written
from campaigns.models import ALL, Pin, WorldMap
from campaigns.versions import save_version
from campaigns.world.audiences import tell


@contextmanager
def changing(access: Access, row: WorldMap | Pin) -> Iterator[None]:
    """Save what is done to a map or a pin. The event is the map's either way."""
    readers_before, look_before = _readers(access, row), _look(row)
    yield
    save_version(row)
    world_map, readers = row.world_map if isinstance(row, Pin) else row, _readers(access, row)
    if row is not world_map:
        index(access.campaign.pk, [written(world_map)])
    told = readers ^ readers_before if _look(row) == look_before else readers | readers_before
    tell(world_map, ALL if told == access.member_names.keys() else sorted(map(str, told)))


def _readers(access: Access, row: WorldMap | Pin) -> set[UUID]:
    if row._state.adding or row.is_binned:
        return set()
    return {member for member in access.member_names if row.is_shown_to(member)}


def _look(row: WorldMap | Pin) -> tuple[object, ...]:
    return (row.x, row.y, row.label, row.target_id) if isinstance(row, Pin) else (row.title, row.picture_id)
