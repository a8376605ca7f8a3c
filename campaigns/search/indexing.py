"""Keeps the search index in step with what is written, in the transaction that writes it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from campaigns.links.indexing import ROWS_AT_ONCE
from campaigns.links.texts import Written
from campaigns.models import SearchEntry
from campaigns.search.tokens import secret_tokens_of, tokens_of

KINDS = ("page", "character", "npc", "mission", "proposal", "clan", "world_map", "journal_entry", "post")
"""What can be found. Anything else that is indexed has an entry with no tokens."""
MOST_BYTES, MOST_SECRET_BYTES = 650_000, 350_000
"""PostgreSQL holds a megabyte of one text's tokens. Each part has its own share, so a secret can't crowd out a word."""

_prepared: ContextVar[dict[tuple[UUID, Written], str]] = ContextVar("prepared_tokens")


def scope_of(campaign_id: UUID) -> str:
    """Give what starts each of a campaign's tokens, so that a search doesn't read through other campaigns' words."""
    return campaign_id.hex[:4]


@contextmanager
def prepared(campaign_id: UUID, texts: Iterable[Written]) -> Iterator[None]:
    """Work out many texts' tokens now, so that indexing them inside holds the write lock only to store them."""
    token = _prepared.set({(campaign_id, text): _stored_tokens(campaign_id, text) for text in texts})
    try:
        yield
    finally:
        _prepared.reset(token)


def store_entries(campaign_id: UUID, texts: Sequence[Written], **signal: Any) -> None:
    """Receives `indexed`. An entry keeps its id, and so its place among equal matches."""
    ready = _prepared.get({})
    entries = [
        SearchEntry(
            campaign_id=campaign_id,
            target=text.id,
            target_type=text.type,
            tokens=ready.get((campaign_id, text)) or _stored_tokens(campaign_id, text),
        )
        for text in {text.id: text for text in texts}.values()
    ]
    SearchEntry.objects.bulk_create(
        entries, ROWS_AT_ONCE, update_conflicts=True, unique_fields=["target"], update_fields=["campaign", "tokens"]
    )


def delete_entries(ids: list[UUID], **signal: Any) -> None:
    """Receives `unindexed`."""
    SearchEntry.objects.filter(target__in=ids).delete()


def _stored_tokens(campaign_id: UUID, text: Written) -> str:
    def joined(tokens: list[str], most: int) -> str:
        whole = "".join([f" {scope}{token}" for token in tokens])
        encoded = whole.encode()
        return whole if len(encoded) <= most else encoded[:most].rpartition(b" ")[0].decode()

    if text.type not in KINDS:
        return ""
    scope = scope_of(campaign_id)
    return (joined(tokens_of(text), MOST_BYTES) + joined(secret_tokens_of(text), MOST_SECRET_BYTES)).lstrip()
