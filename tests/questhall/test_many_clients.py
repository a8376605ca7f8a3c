"""Racing clients on two real workers, and on PostgreSQL when the tests run there.

The seed fixes what each client tries. How their requests interleave is up to the machine. For a longer run, set
WRITES.
"""

import json
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from threading import Barrier
from uuid import UUID, uuid4

import pytest

from rules.documents import dotted, leaves
from tests.server import serving
from tests.wire import Wire

SEED, CLIENTS, WRITES = 7, 8, int(os.environ.get("WRITES", 500))
FIELDS = ("concept", "appearance", "background", "notes")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), "--workers", "2") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def together(tasks):
    start = Barrier(len(tasks))
    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(lambda task: (start.wait(), task())[1], tasks))


def every(wire, route):
    while route:
        page = wire.do("GET", route)
        yield from page["results"]
        route = page["next"] and page["next"].partition("/api/v1/")[2]


class Client:
    """Learns of other clients' work only from the feed, and is usually behind."""

    def __init__(self, number, wire, campaign):
        self.number, self.wire, self.campaign = number, wire, campaign
        self.random = Random(SEED * CLIENTS + number)
        self.cursor, self.copies, self.versions_told = "", {}, {}
        self.edits, self.created, self.binned, self.tally = [], [], [], Counter()

    def follow(self):
        page = {"more": True}
        while page["more"]:
            page = self.wire.do("GET", f"changes/?since={self.cursor}")
            for change in page["results"]:
                key = change["id"]
                assert change["version"] > self.versions_told.get(key, 0), "The feed repeated itself or went back."
                self.versions_told[key] = change["version"]
                if change["deleted"]:
                    self.copies.pop(key, None)
                elif change["version"] > self.copies.get(key, {"version": 0})["version"]:
                    status, character = self.wire.call("GET", f"characters/{key}/")
                    assert status in (200, 404)
                    if status == 200:
                        self.copies[key] = character
            self.cursor = page["cursor"]

    def write(self, method, route, **body):
        """Some are sent again after their reply, and some while the first is still under way."""
        key, luck = {"Idempotency-Key": str(uuid4())}, self.random.random()
        with closing(self.wire.connect()) as abandoned:
            if luck < 0.1:
                abandoned.request(
                    method, f"/api/v1/{route}", json.dumps(body) if body else None, self.wire.headers() | key
                )
            status, reply = self.wire.call(method, route, key, **body)
            if luck < 0.1:
                # Two refusals can differ, as neither is remembered.
                twin = abandoned.getresponse().status
                assert twin == status or {twin, status} <= {403, 404, 409}
            elif luck > 0.9 and status < 300:
                assert self.wire.call(method, route, key, **body) == (status, reply)
        self.tally.update([(method, status)] + ["retries"] * (luck < 0.1 or (luck > 0.9 and status < 300)))
        return status, reply

    def create(self):
        key = str(UUID(int=self.random.getrandbits(128), version=4))
        # Writers at one table queue for its lock. Only those outside it can commit out of order.
        campaign = self.random.choice([self.campaign, None])
        status, reply = self.write("POST", "characters/", id=key, system="systopia", name="Kestrel", campaign=campaign)
        assert status == 201, reply
        self.created.append(key)
        self.copies[key] = reply

    def edit(self, key, text):
        patch = {"build": {"story": dict.fromkeys(self.random.sample(FIELDS, self.random.choice([1, 1, 2])), text)}}
        base = self.copies[key]["version"]
        status, reply = self.write("PATCH", f"characters/{key}/", base_version=base, **patch)
        assert status in (200, 403, 404, 409), reply
        if status == 200:
            self.edits.append((key, base, reply["version"], {dotted(path): value for path, value in leaves(patch)}))
            self.copies[key] = reply

    def delete(self, key):
        status, reply = self.write("DELETE", f"characters/{key}/")
        assert status in (204, 403, 404), reply
        if status == 204:
            self.binned.append(key)

    def work(self):
        for step in range(WRITES // CLIENTS):
            if self.random.random() < 0.2:
                self.follow()
            luck, pick = self.random.random(), self.random.random()
            key = sorted(self.copies)[int(pick * len(self.copies))] if self.copies else None
            if luck < 0.04 or key is None:
                self.create()
            elif luck < 0.065:
                self.delete(key)
            else:
                self.edit(key, f"Client {self.number}, step {step}")


def test_eight_clients_lose_no_acknowledged_edit_and_converge(server):
    gm, player = people = [Wire.signed_up(server.url, name) for name in ("gm", "player")]
    campaign = gm.do("POST", "campaigns/", name="The Long Road", system="systopia")["id"]
    player.do("POST", f"invites/{gm.do('POST', f'campaigns/{campaign}/invites/')['code']}/accept/")
    clients = [Client(number, people[number % 2], campaign) for number in range(CLIENTS)]

    together([client.work for client in clients])

    tally = sum((client.tally for client in clients), Counter())
    assert min(tally["PATCH", 409], tally["PATCH", 404], tally["DELETE", 204]) > 0, tally
    assert min(tally["PATCH", 200], tally["retries"]) > WRITES / 10, tally
    owners = {key: client.wire for client in clients for key in client.created}
    binned = [key for client in clients for key in client.binned]
    assert sorted(each["id"] for wire in people for each in every(wire, "characters/?binned=true")) == sorted(binned)
    living = {each["id"]: each for wire in people for each in every(wire, "characters/")}
    assert living.keys() == owners.keys() - set(binned)

    for client in clients:
        client.follow()
        seen = {key: each for key, each in living.items() if each["campaign"] or owners[key] is client.wire}
        assert client.copies == {key: client.wire.do("GET", f"characters/{key}/") for key in seen}
        assert all(client.versions_told[key] == each["version"] for key, each in seen.items())

    for key, owner in owners.items():
        if key in binned:
            owner.do("POST", f"characters/{key}/unbin/")
        acknowledged = [edit[1:] for client in clients for edit in client.edits if edit[0] == key]
        check_history(list(every(owner, f"characters/{key}/revisions/")), acknowledged)


def check_history(revisions, acknowledged):
    """It has each acknowledged edit once and no other, and none overwrote what its author hadn't seen."""
    stored = {
        revision["version"]: {change["path"]: change["after"] for change in revision["changes"]}
        for revision in revisions
        if revision["kind"] == "edit"
    }
    assert len(stored) == len(acknowledged)
    assert stored == {version: changes for _, version, changes in acknowledged}
    for base, version, changes in acknowledged:
        assert not any(changes.keys() & stored.get(between, {}).keys() for between in range(base + 1, version))


def test_the_feed_skips_nothing_while_writers_commit(server):
    """Each character is written once, so no later change can make up for one that was skipped."""
    wire = Wire.signed_up(server.url, "writer")
    finished = []

    def write():
        try:
            return [wire.do("POST", "characters/", system="saluna", name="Wren")["id"] for _ in range(25)]
        finally:
            finished.append(True)

    def follow():
        told, cursor = [], ""
        while True:
            last = len(finished) == CLIENTS - 2
            page = wire.do("GET", f"changes/?since={cursor}")
            told, cursor = told + [change["id"] for change in page["results"]], page["cursor"]
            if last and not page["more"]:
                return told

    first, second, *written = together([follow, follow] + [write] * (CLIENTS - 2))
    assert first == second
    assert sorted(first) == sorted(key for keys in written for key in keys)


def test_racing_edits_that_together_overspend_a_ready_sheet_are_not_both_accepted(server):
    wire = Wire.signed_up(server.url, "spender")
    for _ in range(10):
        route = f"characters/{wire.do('POST', 'characters/', system='systopia', name='K', status='ready')['id']}/"
        replies = together(
            [
                lambda stat=stat, route=route: wire.call("PATCH", route, base_version=1, build={"stats": {stat: 32}})
                for stat in ("strength", "agility")
            ]
        )
        assert sorted(status for status, _ in replies) == [200, 422]
        assert wire.do("GET", route)["sheet"]["legal"]


def test_racing_creates_make_one_character_and_a_stale_client_cannot_revive_it(server):
    wire, new = Wire.signed_up(server.url, "creator"), {"id": str(uuid4()), "system": "saluna", "name": "Wren"}
    route = f"characters/{new['id']}/"
    replies = together([lambda: wire.call("POST", "characters/", **new)] * CLIENTS)
    assert sorted(status for status, _ in replies) == [200] * (CLIENTS - 1) + [201]
    wire.do("DELETE", route)
    assert wire.call("POST", "characters/", **new)[0] == 409
    assert wire.call("PATCH", route, base_version=1, name="Robin")[0] == 404
    assert list(every(wire, "characters/")) == []
