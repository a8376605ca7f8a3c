from uuid import uuid4

import pytest

from questhall.live.models import Event
from questhall.live.postponing import publishing_last
from questhall.live.publishing import publish


def versions():
    return list(Event.objects.order_by("number").values_list("version", flat=True))


def test_events_come_in_order_at_the_end_but_for_those_of_a_block_that_failed(db):
    def fail():
        with publishing_last():
            publish("mission", uuid4(), 3, None)
            raise ValueError

    with publishing_last():
        publish("mission", uuid4(), 1, None)
        with publishing_last():
            publish("mission", uuid4(), 2, None)
        with pytest.raises(ValueError):  # noqa: PT011
            fail()
        publish("mission", uuid4(), 4, None)
        assert versions() == []
    publish("mission", uuid4(), 5, None)
    assert versions() == [1, 2, 4, 5]
