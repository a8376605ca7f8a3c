"""The statuses on a character, joined to the catalog, for a game's evaluation."""

from collections.abc import Mapping

from rules.catalog import EntryT
from rules.character import ActiveStatus, Play
from rules.fields import in_order
from rules.sheet import Sheet


def active_statuses(sheet: Sheet, play: Play, entries: Mapping[str, EntryT]) -> list[tuple[ActiveStatus, EntryT]]:
    """One that the game doesn't have is a problem. One with no rounds left has no effect."""
    return [
        (active, entry)
        for status_id, active in in_order(play.statuses)
        if (entry := sheet.look_up(entries, active.status, f"play.statuses.{status_id}", "status"))
        and active.rounds != 0
    ]
