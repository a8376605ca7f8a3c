"""Brings the folder's records up to date from the server's feed."""

from uuid import UUID

from questhall.sync.errors import Stop
from questhall.sync.exchange import Exchange
from questhall.sync.restores import forget_what_was_undone
from questhall.sync.server import Refused
from questhall.sync.state import STATE_FOLDER, Record


def follow_feed(exchange: Exchange) -> None:
    """Read the feed, and refuse a folder that belongs to another server or account before anything is written."""
    server, state = exchange.server, exchange.state
    if (first := state.facts.get("server", server.url)) != server.url:
        raise Stop(
            f"This folder syncs with {first}. Use another folder for {server.url}.\n"
            f"If the server has only moved, delete {STATE_FOLDER} from the folder: no edit is lost."
        )
    try:
        for page in server.changes(state.facts.get("cursor", "")):
            if state.facts.get("account", page["account"]) != page["account"]:
                raise Stop("This folder syncs with another account. Use that account's token, or another folder.")
            if (restored_at := page.get("restored_at") or "") != state.facts.get("restored_at", ""):
                forget_what_was_undone(exchange)
                state.save(restored_at=restored_at, cursor="")
                return follow_feed(exchange)
            records = []
            for change in page["results"]:
                if change["type"] == "character" and (change["id"] in state.records or not change["deleted"]):
                    record = state.records.get(change["id"]) or Record(id=str(UUID(change["id"])))
                    record.latest, record.gone = change["version"], change["deleted"]
                    records.append(record)
            # Together, so that the cursor never passes a change that isn't written down.
            state.save(*records, server=server.url, account=page["account"], cursor=page["cursor"])
    except Refused as refusal:
        raise Stop(f"{server.url} won't list its changes ({refusal.status}). {refusal} Check --server.") from None
    return None
