"""The worker's side: channels run side by side on threads, and each is held by one worker at a time."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from threading import Thread
from traceback import format_tb
from typing import NoReturn
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import F, Min
from django.utils import timezone

from questhall.databases.outages import OUTAGES
from questhall.deliveries.models import Delivery, Hold
from questhall.deliveries.sending import TryLater, Undeliverable, release_connection, senders, waiting
from questhall.live.publishing import publish

POLL_SECONDS = 0.25
HOLD, RENEW_SECONDS = timedelta(seconds=10), 2
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=2)
MOST_FAULTS = 5
"""A delivery that breaks its sender is given up sooner, as it holds up a channel that works."""
MOST_CHANNELS, DELIVERIES_AT_ONCE = 64, 50
EVENT = "delivery"

logger = logging.getLogger(__name__)


def keep_sending() -> NoReturn:
    worker, renewed = uuid4(), 0.0
    threads: dict[str, Thread] = {}
    while True:
        try:
            threads = {channel: thread for channel, thread in threads.items() if thread.is_alive()}
            if threads and time.monotonic() - renewed > RENEW_SECONDS:
                Hold.objects.filter(worker=worker, channel__in=threads).update(until=timezone.now() + HOLD)
                renewed = time.monotonic()
            for channel in due_channels():
                if channel not in threads and len(threads) < MOST_CHANNELS:
                    threads[channel] = Thread(target=_send_on_thread, args=(channel, worker), name=channel, daemon=True)
                    threads[channel].start()
            release_connection()
        except Exception as error:
            logger.warning("Deliveries can't be read, and will be tried again: %r", error)
            connection.close()
            time.sleep(FIRST_RETRY.total_seconds())
        time.sleep(POLL_SECONDS)


def due_channels() -> list[str]:
    """List the channels that have something to send and no hold, those that have waited longest first."""
    now = timezone.now()
    due = waiting().filter(not_before__lte=now).exclude(channel__in=Hold.objects.filter(until__gt=now).values("pk"))
    return list(due.values("channel").annotate(oldest=Min("pk")).order_by("oldest").values_list("channel", flat=True))


def send_channel(channel: str, worker: UUID) -> None:
    """Send until the channel is empty or must wait, unless another worker has it."""
    if not _take(channel, worker):
        return
    held, pause = Hold.objects.filter(channel=channel, worker=worker), timedelta()
    due = waiting().filter(channel=channel).order_by("pk")
    # A worker that stalled for longer than its hold may have lost the channel.
    while not pause and held.exists():
        deliveries = list(due.filter(not_before__lte=timezone.now())[:DELIVERIES_AT_ONCE])
        if not deliveries:
            break
        pause = _send(deliveries)
        _tell_gms(deliveries[0])
    if pause:
        held.update(worker=None, until=timezone.now() + pause)
    else:
        held.delete()


def _send_on_thread(channel: str, worker: UUID) -> None:
    try:
        send_channel(channel, worker)
    except Exception as error:
        logger.warning("Sending on %s stopped, and will be taken up again: %r", channel, error)
    finally:
        connection.close()


def _take(channel: str, worker: UUID) -> bool:
    now = timezone.now()
    with transaction.atomic():
        Hold.objects.bulk_create([Hold(channel=channel, until=now)], ignore_conflicts=True)
        return bool(Hold.objects.filter(channel=channel, until__lte=now).update(worker=worker, until=now + HOLD))


def _send(deliveries: list[Delivery]) -> timedelta:
    """Call the sender once and record what came of it. Return how long the channel must wait."""
    oldest = deliveries[0]
    try:
        outcome = senders[oldest.sender](deliveries)
        if not outcome.sent and not outcome.skipped:
            raise ValueError("A sender must send or skip something, or raise.")
    except TryLater as error:
        return _put_off(oldest, error.reason, error.seconds)
    except Undeliverable as error:
        return _fail(error.deliveries or [oldest], error.reason)
    except OUTAGES:
        # The database is at fault, and not the delivery.
        raise
    except Exception as error:
        # Without the error's own words, which may quote an address.
        trace = "".join(format_tb(error.__traceback__))
        logger.error("The sender %s failed with %s:\n%s", oldest.sender, type(error).__name__, trace)
        reason = "Questhall couldn't prepare it. The server's log says more."
        return _fail([oldest], reason) if oldest.attempts + 1 >= MOST_FAULTS else _put_off(oldest, reason, None)
    with transaction.atomic():
        _finish(outcome.sent, Delivery.State.SENT, "")
        _finish(outcome.skipped, Delivery.State.SKIPPED, outcome.why_skipped)
    return _bounded(outcome.pause) if outcome.pause else timedelta()


def _put_off(oldest: Delivery, reason: str, seconds: float | None) -> timedelta:
    _log_failure(oldest, "will be tried again", reason)
    now = timezone.now()
    with transaction.atomic():
        waiting().filter(pk=oldest.pk).update(attempts=F("attempts") + 1, detail=reason[:300])
        _give_up(oldest.channel, reason, now)
    if seconds is not None:
        return _bounded(seconds)
    backoff: timedelta = FIRST_RETRY * 2 ** min(oldest.attempts, 20)
    return min(backoff, LONGEST_RETRY)


def _give_up(channel: str, reason: str, now: datetime) -> None:
    too_old = waiting().filter(channel=channel, not_before__lte=now - GIVE_UP_AFTER)
    for delivery in too_old:
        _log_failure(delivery, "is given up", reason)
    too_old.update(state=Delivery.State.FAILED, detail=f"Given up. {reason}"[:300], finished_at=now)


def _bounded(seconds: float) -> timedelta:
    """Keep a receiver's wait within reason. It may be negative, endless or not a number."""
    return timedelta(seconds=min(seconds, GIVE_UP_AFTER.total_seconds()) if seconds > POLL_SECONDS else POLL_SECONDS)


def _fail(deliveries: Sequence[Delivery], reason: str) -> timedelta:
    for delivery in deliveries:
        _log_failure(delivery, "is given up", reason)
    _finish(deliveries, Delivery.State.FAILED, reason)
    return timedelta()


def _log_failure(delivery: Delivery, fate: str, reason: str) -> None:
    """The plain log leaves these out, as receivers fail every day."""
    about = {"sender": delivery.sender, "channel": delivery.channel, "attempt": delivery.attempts + 1}
    logger.info("A delivery failed, and %s. %s", fate, reason, extra=about)


def _finish(deliveries: Sequence[Delivery], state: str, detail: str) -> None:
    attempts = F("attempts") + (0 if state == Delivery.State.SKIPPED else 1)
    rows = Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])
    rows.update(state=state, detail=detail[:300], attempts=attempts, finished_at=timezone.now())


def _tell_gms(delivery: Delivery) -> None:
    """A delivery to one user is no business of the GM's."""
    if delivery.table_id and not delivery.user_id:
        # Apart from the recording: a request that holds the events' counter may be waiting for those rows.
        with transaction.atomic():
            publish(EVENT, delivery.table_id, 0, delivery.table_id, secret=True)
