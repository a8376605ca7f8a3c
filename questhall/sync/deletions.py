"""Decides what a missing file means. Only one that was plainly deleted on purpose bins its character."""

from collections.abc import Collection
from typing import Literal

from questhall.sync.exchange import Exchange
from questhall.sync.server import Refused
from questhall.sync.state import Record

MOST_AT_ONCE = 3

Verdict = Literal["bin", "fetch"]


def settle_missing(
    exchange: Exchange, missing: list[Record], kept: int, unreadable: Collection[str], verdict: Verdict | None
) -> None:
    """Deal with characters whose files are gone. `kept` counts those that still have theirs."""
    if verdict is None and len(missing) > min(kept, MOST_AT_ONCE):
        # Remembered, or new characters could later make these look like a few among many.
        for record in missing:
            record.held = True
        exchange.state.save(*missing)
    for record in missing:
        with exchange.report.about(record.file):
            if verdict == "fetch":
                exchange.fetch(record)
            elif verdict is None and (record.held or unreadable):
                doubt = "too many files went at once" if record.held else "it may be a file that can't be read"
                advice = "Sync with --missing fetch to get it back, or --missing bin to bin it."
                exchange.report.problem(record.file, f"It is missing, but wasn't binned: {doubt}.\n{advice}")
            else:
                _bin(exchange, record)


def _bin(exchange: Exchange, record: Record) -> None:
    try:
        exchange.server.bin(record.id, max(base.server["version"] for base in record.bases.values()))
    except Refused as refusal:
        if refusal.status != 404:
            exchange.report.problem(record.file, f"It wasn't binned, so its file comes back. {refusal}")
            exchange.fetch(record)
            return
    exchange.state.forget(record)
    exchange.report.did(record.file, "moved to the server's bin")
