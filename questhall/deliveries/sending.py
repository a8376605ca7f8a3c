"""Queueing deliveries, and what a sender is given and answers.

A delivery is sent at least once: a worker that is killed between sending and recording it sends it again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from questhall.deliveries.models import Delivery, Hold


@dataclass(frozen=True)
class Outcome:
    """What a sender did, to one delivery at least. It is called again at once with the rest."""

    sent: Sequence[Delivery] = ()
    skipped: Sequence[Delivery] = ()
    why_skipped: str = ""
    pause: float = 0
    """Seconds for which the receiver wants nothing more."""


class TryLater(Exception):
    """The channel waits as many seconds as the receiver asked for, or else twice as long as last time."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.reason, self.seconds = reason, seconds


class Undeliverable(Exception):
    """These deliveries, or else the oldest, have failed for good. The channel goes on with the rest."""

    def __init__(self, reason: str, deliveries: Sequence[Delivery] = ()) -> None:
        super().__init__(reason)
        self.reason, self.deliveries = reason, deliveries


senders: dict[str, Callable[[list[Delivery]], Outcome]] = {}
"""An app adds its own when it is ready. A name is stored in rows, so it never changes.

A sender gets a channel's oldest deliveries that are due, in order. It sends one message at most, so that a kill repeats
no more than that, and it holds no transaction or lock while it does.
"""


def deliver(
    sender: str,
    channel: str,
    contents: dict[str, Any],
    *,
    table_id: UUID | None = None,
    user_id: UUID | None = None,
    about: str = "",
    not_before: datetime | None = None,
) -> Delivery:
    """Queue a delivery, in the caller's transaction."""
    return Delivery.objects.create(
        sender=sender,
        channel=channel,
        contents=contents,
        table_id=table_id,
        user_id=user_id,
        about=about[:200],
        not_before=not_before or timezone.now(),
    )


def waiting() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.State.WAITING)


def abandon(channel: str, reason: str, state: str = Delivery.State.FAILED) -> None:
    """Give up all that waits for a receiver that is gone."""
    waiting().filter(channel=channel).update(state=state, detail=reason, finished_at=timezone.now())


def retry_now(channel: str) -> None:
    """End a channel's wait for its retry."""
    Hold.objects.filter(channel=channel, worker=None).delete()


def release_connection() -> None:
    """Give PostgreSQL's connection back to the pool before a wait, or a few slow receivers would hold them all."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
