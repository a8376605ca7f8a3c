"""The statuses on a character, joined to the catalog, for a game's evaluation."""

from collections.abc import Mapping

from rules.catalog import EntryT
from rules.character import ActiveStatus, Play
from rules.documents import Document
from rules.fields import in_order
from rules.sheet import Sheet


def active_statuses(sheet: Sheet, play: Play, entries: Mapping[str, EntryT]) -> list[tuple[ActiveStatus, EntryT]]:
    """List the statuses in force, with their entries. An unknown one is a problem; one with 0 rounds is left out."""
    return [
        (active, entry)
        for status_id, active in in_order(play.statuses)
        if (entry := sheet.look_up(entries, active.status, f"play.statuses.{status_id}", "status"))
        and active.rounds != 0
    ]


def untimed(play: Document, *ignored: str) -> Document:
    """Give a stored `play`'s statuses in force without their timing or `ignored` fields, for `sheet_state`."""
    left_out = {"rounds", "until", *ignored}
    return {
        status_id: {name: value for name, value in active.items() if name not in left_out}
        for status_id, active in play["statuses"].items()
        if active.get("rounds") != 0
    }
