"""What a GM deletes waits in the campaign's bin for 30 days."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import BinItem, Clan, ClanEntry, Mission, Npc, PartRevision
from questhall.live.models import Event
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import call, done, results
from tests.helpers import Remote


def binned(hall):
    return [(item["type"], item["name"]) for item in hall.list("bin")]


def bring_back(hall, name):
    (item,) = (item for item in hall.list("bin") if item["name"] == name)
    return call(hall.gm, "post", f"bin/{item['id']}/unbin/")


def without_version(part):
    return {name: value for name, value in part.items() if name != "version"}


@pytest.mark.parametrize(
    ("what", "fields", "listed_as"),
    [
        ("missions", {"name": "Raid", "gm_notes": "A trap"}, ("mission", "001 Raid")),
        ("npcs", {"name": "Ogre", "revealed": True, "block": {"attacks": {"a": {"name": "Club"}}}}, ("npc", "Ogre")),
        ("npcs", {"name": "Warden", "revealed": True, "kind": "build"}, ("npc", "Warden")),
        ("clans", {"name": "Crows", "rival": True, "revealed": True}, ("clan", "Crows")),
        ("journal", {"title": "Day one", "text": "Rain."}, ("journal_entry", "Day one")),
    ],
)
def test_a_part_is_gone_until_it_is_brought_back_whole(hall, player, what, fields, listed_as):
    part = hall.add(what, **fields)
    route = f"{what}/{part['id']}/"
    done(hall.gm, "delete", route)
    assert (binned(hall), hall.list("bin")[0]["id"], hall.list(what)) == ([listed_as], part["id"], [])
    assert {call(hall.gm, method, route).status_code for method in ("get", "patch", "delete")} == {404}
    assert call(player, "post", f"{route}unbin/").status_code == 404

    back = done(hall.gm, "post", f"{route}unbin/")
    assert (without_version(back), binned(hall), len(hall.list(what, player))) == (without_version(part), [], 1)
    assert done(hall.gm, "post", f"{route}unbin/") == back
    heard = Event.objects.filter(object_id=part["id"], secret=False).order_by("number")
    assert [event.version for event in heard] == [1, 2, 3]


def test_a_mission_frees_its_number_and_comes_back_with_its_roster_and_encounters(hall, hero):
    route = hall.mission(hero, starts_at="2027-01-09T19:00:00Z")
    mission = route.split("/")[1]
    encounter = f"encounters/{hall.add('encounters', mission=mission)['id']}/"
    done(hall.gm, "delete", route)
    assert done(hall.gm, "get", encounter)["mission"] is None
    assert b"Salt Road" not in hall.gm.get(done(hall.gm, "get", hall.route)["calendar"]).content
    assert hall.add("missions", name="Another")["number"] == 1

    back = done(hall.gm, "post", f"{route}unbin/")
    assert (back["number"], [place["name"] for place in back["signups"]]) == (2, ["Kestrel"])
    assert done(hall.gm, "get", encounter)["mission"] == mission


def test_an_npc_and_its_clan_find_each_other_and_their_mission_again(hall):
    npc = hall.add("npcs", name="Ogre")["id"]
    clan = hall.add("clans", name="Crows", rival=True, leader=npc)["id"]
    done(hall.gm, "post", f"clans/{clan}/treasury/", amount=40)
    mission = hall.mission(rival=clan, scenes={"a": {"foes": {"x": {"npc": npc}}}})
    before = [without_version(done(hall.gm, "get", route)) for route in (mission, f"clans/{clan}/")]

    done(hall.gm, "delete", f"npcs/{npc}/")
    assert done(hall.gm, "get", f"clans/{clan}/")["members"] == []
    done(hall.gm, "delete", f"clans/{clan}/")
    meanwhile = done(hall.gm, "patch", mission, level=2)
    assert (meanwhile["rival"], meanwhile["scenes"]["a"]["foes"]) == (None, {})

    done(hall.gm, "post", f"npcs/{npc}/unbin/")
    done(hall.gm, "post", f"clans/{clan}/unbin/")
    assert [without_version(done(hall.gm, "get", route)) for route in (mission, f"clans/{clan}/")] == before


def test_a_leader_brings_back_their_clan_without_those_who_have_moved_on(hall, hero, fellow):
    friend = hall.hero(fellow, "Wren")
    route = f"clans/{hall.add('clans', hero.client, name='Lanterns', leader=hero.id)['id']}/"
    done(hall.gm, "post", f"{route}members/", member=friend.id)
    done(hero.client, "delete", route)
    hall.add("clans", fellow, name="Moths", leader=friend.id)
    offered = [f"{route}unbin/" in each.get(f"{hall.page}clans/").content.decode() for each in (hero.client, fellow)]
    assert offered == [True, False]
    assert call(fellow, "post", f"{route}unbin/").status_code == 404
    assert [member["name"] for member in done(hero.client, "post", f"{route}unbin/")["members"]] == ["Kestrel"]


def test_a_build_that_its_maker_took_home_comes_back_as_a_copy(hall):
    npc = hall.add("npcs", name="Warden", kind="build")
    own = Remote(hall.gm, npc["character"])
    own.set_stats(endurance=20)
    profile = done(hall.gm, "get", f"npcs/{npc['id']}/")["profile"]
    done(hall.gm, "delete", f"npcs/{npc['id']}/")
    own.post("unbin/")
    own.patch(name="Mine now")
    back = done(hall.gm, "post", f"npcs/{npc['id']}/unbin/")
    assert (back["name"], back["profile"]) == ("Warden", profile)
    assert [each["name"] for each in results(hall.gm, "characters/")] == ["Mine now"]


def test_scenes_and_list_entries_come_back_where_they_were(hall):
    gate = {"name": "Gate", "text": "Shut.", "loot": {"k": {"name": "Key"}, "blank": {"order": 2}}}
    route = hall.mission(scenes={"a": gate})
    npc = f"npcs/{hall.add('npcs', name='Ogre', block={'attacks': {'a': {'name': 'Club'}}})['id']}/"
    done(hall.gm, "patch", route, scenes={"a": {"loot": {"k": None, "blank": None}}})
    done(hall.gm, "patch", route, scenes={"a": None})
    done(hall.gm, "patch", npc, block={"attacks": {"a": None}})
    done(hall.gm, "patch", npc, block={"attacks": {"a": {"name": "Fist"}}})
    scene, loot, attack = "Gate, from 001 Salt Road", "Key, from 001 Salt Road", "Club, from Ogre"
    assert binned(hall) == [("list_entry", attack), ("scene", scene), ("list_entry", loot)]

    assert bring_back(hall, loot).status_code == 409
    assert [bring_back(hall, name).status_code for name in (scene, loot, attack)] == [200] * 3
    back = done(hall.gm, "get", route)["scenes"]["a"]
    assert (back["text"], back["loot"]["k"]["name"], binned(hall)) == ("Shut.", "Key", [])
    assert sorted(each["name"] for each in done(hall.gm, "get", npc)["block"]["attacks"].values()) == ["Club", "Fist"]


def test_a_binned_npc_cannot_be_placed_but_keeps_its_place_in_a_binned_scene(hall):
    npc = hall.add("npcs", name="Ogre")["id"]
    scenes = {"a": {"name": "Gate", "foes": {"x": {"npc": npc}}}}
    route = hall.mission(scenes=scenes)
    done(hall.gm, "patch", route, scenes={"a": None})
    done(hall.gm, "delete", f"npcs/{npc}/")
    assert hall.tries("missions", name="Other", scenes=scenes).status_code == 400
    assert [bring_back(hall, name).status_code for name in ("Gate, from 001 Salt Road", "Ogre")] == [200, 200]
    assert done(hall.gm, "get", route)["scenes"]["a"]["foes"]["x"]["name"] == "Ogre"


def test_an_encounter_and_homebrew_come_back(hall):
    encounter = hall.add("encounters", name="Ambush")
    skill = hall.add("homebrew/skill", name="Juggle", description="Three balls.")
    done(hall.gm, "delete", f"encounters/{encounter['id']}/")
    done(hall.gm, "delete", f"{hall.route}homebrew/skill/{skill['key']}/")
    assert (hall.list("encounters"), hall.list("homebrew")) == ([], [])
    assert hall.add("homebrew/skill", name="Juggle")["key"] != skill["key"]

    assert [bring_back(hall, name).status_code for name in ("Ambush", "Juggle")] == [200, 200]
    assert [each["name"] for each in hall.list("encounters")] == ["Ambush"]
    assert without_version(skill) in map(without_version, hall.list("homebrew"))


def test_homebrew_comes_back_with_what_uses_it(hall):
    key = hall.add("homebrew/item", name="Lamp")["key"]
    route = hall.mission(reward={"items": {"a": {"item": key}}})
    done(hall.gm, "delete", route)
    done(hall.gm, "delete", f"{hall.route}homebrew/item/{key}/")
    assert (done(hall.gm, "post", f"{route}unbin/")["reward_in_words"], binned(hall)) == (["Lamp"], [])


def test_an_archive_keeps_what_is_in_the_bin_there(hall, hero):
    clan = hall.add("clans", name="Crows", rival=True, leader=hall.add("npcs", name="Ogre", kind="build")["id"])
    done(hall.gm, "post", f"clans/{clan['id']}/treasury/", amount=40)
    hall.mission(name="Kept", rival=clan["id"])
    for route in (hall.mission(hero), f"clans/{clan['id']}/", f"npcs/{clan['members'][0]['id']}/"):
        done(hall.gm, "delete", route)
    archive = done(hall.gm, "get", f"{hall.route}archive/")
    copy = f"campaigns/{done(hall.gm, 'post', 'campaigns/import/', **archive)['id']}/"
    assert [len(results(hall.gm, f"{copy}{what}/")) for what in ("missions", "clans", "npcs", "bin")] == [1, 0, 0, 3]


def test_the_bin_is_emptied_after_30_days(hall):
    clan = hall.add("clans", name="Crows", rival=True)["id"]
    done(hall.gm, "post", f"clans/{clan}/treasury/", amount=40)
    old, recent = (f"clans/{clan}/", f"npcs/{hall.add('npcs', name='Ogre')['id']}/"), hall.mission()
    for route in old:
        done(hall.gm, "delete", route)
    long_ago = timezone.now() - timedelta(days=30)
    for model in (Clan, Npc):
        model.with_binned.update(binned_at=long_ago)
    for model in (BinItem, PartRevision):
        model.objects.update(created_at=long_ago)
    done(hall.gm, "delete", recent)
    assert binned(hall) == [("mission", "001 Salt Road")]
    assert {call(hall.gm, "post", f"{route}unbin/").status_code for route in old} == {404}

    assert prune()["binned campaign parts"] == 2
    left = [model._base_manager.count() for model in (Clan, ClanEntry, Npc, Mission, PartRevision)]
    assert left == [0, 0, 0, 1, 1]
    done(hall.gm, "delete", hall.route)
    assert not Mission.with_binned.exists()
