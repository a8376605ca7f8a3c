import shutil

import pytest

from questhall.sync.server import Server
from tests.helpers import PASSWORD
from tests.questhall.sync.device import Device, create, listed, stats, stats_of


def test_a_new_file_becomes_a_character_and_reaches_another_folder(laptop, zoe, tmp_path):
    laptop.write("mine", {"system": "systopia", "name": "Kestrel", **stats(strength=12)})
    assert "mine.json: created" in laptop.sync()
    desktop = Device(tmp_path / "desktop", zoe)
    desktop.sync()
    assert desktop.read() == laptop.read("mine")
    assert stats_of(desktop.read(), "strength", "agility") == (12, 10)
    assert laptop.sync() == "Everything is in step.\n"


def test_edits_to_different_fields_merge_both_ways(laptop, zoe, kestrel):
    laptop.edit(**stats(strength=12), gear={"bat": {"name": "Bat", "kind": "weapon"}})
    zoe.do("PATCH", kestrel, **stats(agility=14))
    laptop.sync()
    assert stats_of(laptop.read(), "strength", "agility") == (12, 14)
    assert laptop.read()["build"] == zoe.do("GET", kestrel)["build"]
    laptop.edit(gear=None)
    laptop.sync()
    assert list(zoe.do("GET", kestrel)["gear"]) == ["bat"]
    laptop.edit(gear={"bat": None})
    laptop.sync()
    assert zoe.do("GET", kestrel)["gear"] == {}


@pytest.mark.parametrize(
    ("choice", "expected"), [("--keep-mine", (12, 11, 15)), ("--keep-theirs", (14, 10, 15)), ("", (14, 11, 15))]
)
def test_a_conflict_changes_neither_side_until_it_is_resolved(laptop, zoe, kestrel, choice, expected):
    laptop.edit(**stats(strength=12, agility=11))
    theirs, mine = zoe.do("PATCH", kestrel, **stats(strength=14, endurance=15)), laptop.read()
    for _ in range(2):
        assert "build.stats.strength: yours is 12, theirs is 14" in laptop.sync(status=1)
    assert (laptop.read(), zoe.do("GET", kestrel)) == (mine, theirs)
    if not choice:
        laptop.edit(**stats(strength=14))
    laptop.sync(*([choice, "Kestrel.json"] if choice else []))
    for side in (laptop.read(), zoe.do("GET", kestrel)):
        assert stats_of(side, "strength", "agility", "endurance") == expected
    assert choice != "--keep-theirs" or laptop.read("set-aside/Kestrel") == mine


def test_keeping_my_edit_to_an_entry_that_they_removed_brings_it_back_whole(laptop, zoe):
    route = create(zoe, gear={"bat": {"name": "Bat", "kind": "weapon"}})
    laptop.sync()
    laptop.edit(gear={"bat": {"equipped": True}})
    zoe.do("PATCH", route, gear={"bat": None})
    assert "theirs is absent" in laptop.sync(status=1)
    laptop.sync("--keep-mine", "Kestrel.json")
    assert zoe.do("GET", route)["gear"]["bat"].items() >= {"name": "Bat", "equipped": True}.items()


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (stats(strength="lots"), "Refused (400). build.stats.strength"),
        (stats(strength=50), "Refused (422)"),
        ({"campaign": "00000000-0000-4000-8000-000000000000"}, "Refused"),
        ({"system": "saluna"}, "can't change games"),
        ({"build": {"story": {"notes": "x" * 1_100_000}}}, "too large"),
    ],
)
def test_a_refused_edit_stays_in_its_file_while_others_sync(laptop, zoe, edit, said):
    route, _ = create(zoe, status="ready"), create(zoe, "Wren")
    laptop.sync()
    laptop.edit(**edit)
    laptop.edit("Wren", name="Robin")
    mine = laptop.read()
    assert said in laptop.sync(status=1)
    assert (laptop.read(), zoe.do("GET", route)["version"], listed(zoe)) == (mine, 1, ["Kestrel", "Robin"])


def test_a_read_only_token_only_fetches(laptop, zoe, kestrel):
    zoe.token = zoe.do("POST", "auth/token/", username=zoe.username, password=PASSWORD, read_only=True)["token"]
    laptop.sync()
    laptop.edit(name="Merlin")
    assert "This token can only read." in laptop.sync(status=1)


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_stale_file_does_not_undo_a_restore(laptop, zoe, kestrel, forgotten):
    zoe.do("PATCH", kestrel, **stats(strength=20))
    laptop.sync()
    left_open = laptop.read()
    zoe.do("POST", f"{kestrel}restore/", version=1)
    laptop.sync()
    if forgotten:
        shutil.rmtree(laptop.folder / ".questhall")
    laptop.write("Kestrel", left_open)
    laptop.edit(**stats(agility=13))
    laptop.sync()
    assert stats_of(zoe.do("GET", kestrel), "strength", "agility") == (10, 13)
    assert laptop.names() == ["Kestrel"]


def test_an_editor_that_never_reloads_does_not_conflict_with_itself(laptop, zoe, kestrel):
    left_open = laptop.read()
    for strength in (12, 13, 10):
        laptop.write("Kestrel", left_open)
        laptop.edit(**stats(strength=strength))
        laptop.sync()
        assert stats_of(zoe.do("GET", kestrel), "strength") == (strength,)


@pytest.mark.parametrize(
    ("late", "status", "expected"), [({"strength": 10}, 0, (10, 14)), ({"agility": 9}, 1, (12, 14))]
)
def test_a_file_edited_during_a_run_is_left_alone(laptop, zoe, kestrel, monkeypatch, late, status, expected):
    send = Server.send
    laptop.edit(**stats(strength=12))
    zoe.do("PATCH", kestrel, **stats(agility=14))
    with monkeypatch.context() as patched:
        patched.setattr(Server, "send", lambda *arguments: laptop.edit(**stats(**late)) or send(*arguments))
        assert "changed during the sync" in laptop.sync(status=1)
    laptop.sync(status=status)
    assert stats_of(zoe.do("GET", kestrel), "strength", "agility") == expected
    assert late.items() <= laptop.read()["build"]["stats"].items()


def test_a_fellow_players_character_is_read_only_and_goes_when_access_does(laptop, zoe, sign_up):
    gm = sign_up()
    campaign = gm.do("POST", "campaigns/", name="The Long Road", system="systopia")["id"]
    zoe.do("POST", f"invites/{gm.do('POST', f'campaigns/{campaign}/invites/')['code']}/accept/")
    create(gm, "Wren", campaign=campaign), create(zoe)
    laptop.sync()
    laptop.edit("Wren", name="Mine now")
    assert "Only the character's owner or a GM can do that" in laptop.sync(status=1)
    laptop.path("Wren").unlink()
    assert "Only the character's owner can do that" in laptop.sync(status=1)
    assert laptop.read("Wren")["name"] == "Wren"
    gm.do("DELETE", f"campaigns/{campaign}/members/{zoe.do('GET', 'changes/')['account']}/")
    laptop.sync()
    assert laptop.names() == ["Kestrel"]
