"""What happens to a stream while it waits."""

import asyncio
from uuid import uuid4

from questhall.live import streams
from questhall.live.audience import Audience, Notice
from questhall.live.hub import MOST_QUEUED, Hub, Listener
from questhall.live.streams import Stream
from questhall.live.views import MOST_STREAMS
from tests.server import serving
from tests.wire import Wire

TABLE, USER = uuid4(), uuid4()


def holding(scenario):
    """Runs it beside a stream whose client stays, and reads only when the scenario does."""

    async def run():
        hub, bodies = Hub(), asyncio.Queue(1)
        # As if it were running, so that it reads no database.
        hub.latest, hub._tasks = 7, [asyncio.Future()]
        listener = Listener(Audience(USER, TABLE, None, False), 7, 7)
        stream = Stream(listener, hub, lambda message: bodies.put(message["body"]))
        held = asyncio.create_task(stream.hold(asyncio.Future))
        assert await bodies.get() == b"retry: 1000\nid: 7\n\n"
        await scenario(stream, bodies.get)
        await held
        assert hub.listeners == {}

    asyncio.run(asyncio.wait_for(run(), 30))


def test_a_heartbeat_moves_a_quiet_streams_place_on_but_never_past_an_event(monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.001)

    async def scenario(stream, read):
        stream.hub.latest = 9
        stream.offer(Notice(8, "mission", uuid4(), TABLE, False, b"eighth"))
        heard = b""
        while b"id: 9" not in heard:
            heard += await read()
        assert heard.endswith(b"eighth: still here\nid: 9\n\n")
        stream.end()
        while await read():
            pass

    holding(scenario)


def test_a_stream_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(streams, "LIFETIME", (0.2, 0.2))

    async def scenario(stream, read):
        assert await read() == b""

    holding(scenario)


def test_a_stream_that_is_not_read_is_let_go():
    async def scenario(stream, read):
        for number in range(8, 2 * MOST_QUEUED):
            stream.offer(Notice(number, "mission", uuid4(), TABLE, False, b"data"))
            await asyncio.sleep(0)
            if stream.is_ended:
                break
        assert len(stream.frames) == MOST_QUEUED

    holding(scenario)


def test_one_account_cannot_hold_every_stream(tmp_path):
    with serving(tmp_path, env={"QUESTHALL_THROTTLE": "on"}) as server:
        greedy, other = (Wire.signed_up(server.url, name) for name in ("greedy", "other"))
        held = [greedy.stream("inbox/") for _ in range(MOST_STREAMS)]
        assert {each.reply.readline() for each in held} == {b"retry: 1000\n"}
        status, refusal = greedy.call("GET", "inbox/events/")
        assert (status, refusal["code"]) == (429, "too_fast")
        held.append(other.stream("inbox/"))
        assert held[-1].reply.status == 200
        for each in held:
            each.close()
