import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx

from tests.campaigns.world import picture
from tests.questhall.hosting.site import demo_wire, new_sheet, run
from tests.questhall.sync.device import Device, create, stats, stats_of
from tests.server import ROOT, serving
from tests.wire import Wire

STORED = ROOT / "tests/releases/0.1.0-demo/site.backup"
OF_A_CHARACTER = ("", "revisions/", "ledger/", "items/", "rolls/", "portrait/")
OF_A_CAMPAIGN = (
    "",
    "members/",
    "missions/",
    "awards/",
    "clans/",
    "npcs/",
    "encounters/",
    "news/",
    "rolls/",
    "search/?q=the&type=page",
)


def api(wire):
    return httpx.Client(base_url=f"{wire.url}/api/v1/", headers=wire.headers(), timeout=60)


def everything(wires, but=""):
    """What each user can read, by route."""
    replies = {}
    for number, wire in enumerate(wires):
        with api(wire) as client:
            for kind, routes in (("characters", OF_A_CHARACTER), ("campaigns", OF_A_CAMPAIGN)):
                for each in client.get(f"{kind}/").json()["results"]:
                    for route in routes if f"{kind}/{each['id']}/" != but else ():
                        reply = client.get(f"{kind}/{each['id']}/{route}")
                        assert reply.status_code == 200 or route == "portrait/", reply.text
                        is_json = "json" in reply.headers["Content-Type"]
                        replies[number, each["id"], route] = reply.json() if is_json else reply.content
    return replies


def test_a_backup_under_writes_restores_into_the_other_kind_of_database(tmp_path, database, cluster):
    file, elsewhere, stop = tmp_path / "site.backup", tmp_path / "elsewhere", Event()
    with serving(tmp_path, "--demo", database=database) as server, ThreadPoolExecutor() as pool:
        wires = player, _ = [demo_wire(server, name) for name in ("demo", "demo-gm")]
        with api(player) as client:
            assert client.put(f"{new_sheet(player)}portrait/", content=picture()).status_code == 200
        with api(wires[1]) as client:
            fights = f"campaigns/{client.get('campaigns/').json()['results'][0]['id']}/encounters/"
            board_map = f"encounters/{client.post(fights, json={}).json()['id']}/board/map/"
            assert client.put(board_map, content=picture()).status_code == 200
            map_picture = client.get(board_map).content
        busy = new_sheet(player)
        before, cursor = everything(wires, but=busy), player.do("GET", "changes/")["cursor"]
        start = player.do("GET", busy)

        def write():
            for _ in range(5000):
                if not stop.is_set():
                    player.do("POST", f"{busy}ledger/", amount=1, reason="Found")

        writer = pool.submit(write)
        status, output = run(tmp_path, "backup", file, database=database)
        stop.set()
        writer.result()
        assert (status, file.stat().st_mode & 0o077) == (0, 0), output

    other = "" if database else cluster.new_database()
    assert run(elsewhere, "restore", file, database=other) == (0, f"Restored from {file}\n")
    with serving(elsewhere, "--demo", database=other) as server:
        for wire in wires:
            wire.url = server.url
        assert everything(wires, but=busy) == before
        with api(wires[1]) as client:
            assert client.get(board_map).content == map_picture
        # Its row, its history and its ledger are three tables, and were copied as of one moment.
        restored, [newest, *_] = player.do("GET", busy), player.do("GET", f"{busy}revisions/")["results"]
        assert restored["money"] - start["money"] == restored["version"] - start["version"] > 0
        assert newest["version"] == restored["version"]
        added = new_sheet(player)
        news = player.do("GET", f"changes/?since={cursor}")["results"]
        assert [f"characters/{each['id']}/" for each in news] == [busy, added]


def test_a_stored_backup_of_the_demo_still_opens(tmp_path):
    assert run(tmp_path, "restore", STORED)[0] == 0
    with serving(tmp_path, "--demo", database="") as server:
        assert len(everything([demo_wire(server, name) for name in ("demo", "demo-gm")])) > 50


def test_a_backup_of_an_older_schema_is_migrated_forward(tmp_path, database):
    old, file = tmp_path / "old", tmp_path / "old.backup"
    assert run(old, "manage", "migrate", "accounts")[0] == 0
    make_user = "User.objects.create_user('early', password='from long ago')"
    assert run(old, "manage", "shell", "-c", make_user)[0] == run(old, "backup", file)[0] == 0
    assert run(tmp_path, "restore", file, database=database)[0] == 0
    assert run(tmp_path, "manage", "migrate", "--check", database=database)[0] == 0
    with serving(tmp_path, database=database) as server:
        token = Wire(server.url).do("POST", "auth/token/", username="early", password="from long ago")["token"]
        new_sheet(Wire(server.url, token))


def altered(file, change):
    lines = gzip.decompress(STORED.read_bytes()).decode().splitlines()
    file.write_bytes(gzip.compress("\n".join(change(lines)).encode()))
    return file


def test_replacing_must_be_asked_for_and_is_all_or_nothing(tmp_path, database):
    def without_users(lines):
        first = next(place for place, line in enumerate(lines) if '"model":"accounts.user"' in line) + 1
        return lines[:first] + lines[first + 1 :]

    broken = altered(tmp_path / "broken.backup", without_users)
    with serving(tmp_path, database=database) as server:
        wire = Wire.signed_up(server.url, "resident")
        new_sheet(wire)
        before = everything([wire])
        assert "add --replace" in run(tmp_path, "restore", STORED, database=database)[1]
        assert "nothing was changed" in run(tmp_path, "restore", "--replace", broken, database=database)[1]
        assert everything([wire]) == before
        assert run(tmp_path, "restore", "--replace", STORED, database=database)[0] == 0
        assert wire.call("GET", "characters/")[0] == 401


def test_a_client_that_was_ahead_of_the_backup_notices_and_loses_nothing(tmp_path):
    file = tmp_path / "site.backup"
    with serving(tmp_path, database="") as server:
        wire = Wire.signed_up(server.url, "player")
        laptop, kestrel, wren = Device(tmp_path / "laptop", wire), create(wire), create(wire, "Wren")
        run(tmp_path, "backup", file)
        wire.do("PATCH", kestrel, **stats(strength=11))
        create(wire, "Lark")
        laptop.sync()
        cursor = wire.do("GET", "changes/")["cursor"]
        run(tmp_path, "restore", "--replace", file)
        assert [each["version"] for each in wire.do("GET", f"changes/?since={cursor}")["results"]] == [1, 1]

        # Version 2 again, and not the one that the laptop has.
        assert wire.do("PATCH", kestrel, **stats(strength=12))["version"] == laptop.read()["version"]
        laptop.edit("Wren", **stats(strength=13))
        laptop.edit("Lark", **stats(strength=14))
        assert "Your unsent edits are in set-aside/Lark.json" in laptop.sync(status=1)
        assert laptop.names() == ["Kestrel", "Wren"]
        copies = [laptop.read("set-aside/Kestrel"), laptop.read(), wire.do("GET", wren), laptop.read("set-aside/Lark")]
        assert [stats_of(each, "strength") for each in copies] == [(11,), (12,), (13,), (14,)]
        assert laptop.sync() == "Everything is in step.\n"


def test_bad_files_are_refused_in_a_sentence(tmp_path):
    def newer(lines):
        header = json.loads(lines[0])
        return [json.dumps(header | {"migrations": [*header["migrations"], ["sheets", "9999_later"]]}), *lines[1:]]

    whole = STORED.read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-30])
    (tmp_path / "flipped").write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    (tmp_path / "notes").write_text("Not a backup")
    (tmp_path / "plain").write_bytes(gzip.decompress(whole))
    altered(tmp_path / "newer", newer)
    expected = {"cut": "damaged", "flipped": "damaged", "notes": "isn't a", "newer": "newer release", "no": "No such"}
    for name, words in (expected | {"plain": "Pack it again"}).items():
        status, output = run(tmp_path, "restore", tmp_path / name)
        assert (status, words in output, output.count("\n")) == (1, True, 1), output
    assert "no site here" in run(tmp_path, "backup", tmp_path / "empty")[1]
    run(tmp_path, "manage", "migrate", "contenttypes")
    assert "Choose another name" in run(tmp_path, "backup", tmp_path / "questhall.sqlite3")[1]
