from uuid import uuid4

from questhall.live.audience import Audience, Notice
from questhall.live.hub import MOST_QUEUED, Listener
from questhall.live.models import Event
from questhall.live.publishing import latest_number, publish, publish_all, recheck_access
from questhall.live.streams import _missed

TABLE, USER = uuid4(), uuid4()


def listener(sent=0, checked_at=0):
    return Listener(Audience(USER, TABLE, None, False), sent, checked_at)


def test_a_client_that_stops_reading_is_cut_off_before_its_queue_grows():
    slow = listener()
    for number in range(1, 5 * MOST_QUEUED):
        slow.offer(Notice(number, "mission", uuid4(), TABLE, False, b"data"))
    assert (len(slow.frames), slow.is_ended) == (MOST_QUEUED, True)


def test_a_client_that_missed_what_is_no_longer_kept_is_told_to_reset(db):
    for _ in range(3):
        publish("mission", uuid4(), 1, TABLE)
    latest = latest_number()
    assert len(_missed(listener(latest - 3, latest), latest)) == 3
    Event.objects.filter(number__lt=latest).delete()
    (frame,) = _missed(listener(latest - 3, latest), latest)
    assert b'"type": "reset"' in frame


def test_access_lost_between_the_check_and_the_hand_off_ends_the_stream(db):
    checked_at = latest_number()
    recheck_access(USER)
    assert _missed(listener(checked_at, checked_at), latest_number()) is None
    assert _missed(listener(checked_at, latest_number()), latest_number()) == []


def test_events_published_together_are_numbered_with_no_gap(db):
    first = publish_all("mission", {uuid4(): 1}, TABLE)
    last = publish_all("character", {uuid4(): 7, uuid4(): 8}, TABLE)
    numbered = Event.objects.filter(number__gt=first).order_by("number").values_list("number", "version")
    assert (list(numbered), last, latest_number()) == ([(first + 1, 7), (first + 2, 8)], first + 2, first + 2)
