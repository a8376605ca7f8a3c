"""Two people edit one thing, each from the version that they saw."""

import json
from urllib.parse import urlencode

import pytest

from campaigns import versions
from campaigns.models import PartRevision
from questhall.live.models import Event
from tests.campaigns.calls import call, done
from tests.helpers import Remote


def typed(client, route, fields):
    return client.patch(f"/api/v1/{route}", urlencode(fields), content_type="application/x-www-form-urlencoded")


def conflicts(reply):
    assert reply.status_code == 409, reply.json()
    return [(each["path"], each["yours"], each["theirs"]) for each in reply.json()["conflicts"]]


def made(hall, what, **fields):
    """Gives its route and its version."""
    part = hall.add(what, **fields)
    route = f"{hall.route}{what}/{part['key']}/" if "key" in part else f"{what}/{part['id']}/"
    return route, part["version"]


def test_everything_that_is_edited_merges_other_fields_and_refuses_the_same_one(hall, co_gm):
    for route, base, first, second in (
        (hall.route, done(hall.gm, "get", hall.route)["version"], "name", "description"),
        (*made(hall, "missions", name="Old"), "name", "briefing"),
        (*made(hall, "npcs", name="Old"), "name", "gm_notes"),
        (*made(hall, "npcs", name="Old", kind="build"), "name", "description"),
        (*made(hall, "journal", title="Old"), "title", "text"),
        (*made(hall, "homebrew/skill", name="Old"), "name", "description"),
    ):
        done(hall.gm, "patch", route, base_version=base, **{first: "Theirs"})
        merged = done(co_gm, "patch", route, base_version=base, **{second: "Mine"})
        assert (merged[first], merged[second]) == ("Theirs", "Mine")

        refused = typed(co_gm, route, {"base_version": base, first: "Mine"})
        assert conflicts(refused) == [(first, "Mine", "Theirs")]
        assert refused.json()["version"] == merged["version"]
        assert done(co_gm, "patch", route, base_version=base, **{first: "Theirs"})[first] == "Theirs"
        assert done(co_gm, "patch", route, **{first: "No base"})[first] == "No base"


def test_a_clans_leader_and_a_gm_merge_without_the_leader_seeing_gm_notes(hall, hero):
    route, base = made(hall, "clans", name="Lanterns", leader=hero.id)
    done(hall.gm, "patch", route, gm_notes="zzhiddenzz")
    assert done(hero.client, "get", route)["version"] == base
    done(hall.gm, "patch", route, description="Theirs")
    assert done(hero.client, "patch", route, base_version=base, name="Lamps")["description"] == "Theirs"
    refused = call(hero.client, "patch", route, base_version=base, description="Mine")
    assert (conflicts(refused), b"zzhiddenzz" in refused.content) == ([("description", "Mine", "Theirs")], False)


def test_an_encounters_name_conflicts(hall):
    route, base = made(hall, "encounters", name="Ambush")
    done(hall.gm, "patch", route, base_version=base, name="Theirs")
    assert conflicts(typed(hall.gm, route, {"base_version": base, "name": "Mine"})) == [("name", "Mine", "Theirs")]


def test_house_rules_merge_rule_by_rule_and_keep_only_those_chosen(hall):
    route = f"{hall.route}house-rules/"
    base = done(hall.gm, "get", route)["version"]
    hall.rule(status_rounds=5)
    whole_form = typed(hall.gm, route, {"base_version": base, "status_rounds": "", "starting_money": "7"})
    assert whole_form.json()["chosen"] == {"status_rounds": 5, "starting_money": 7}
    assert conflicts(call(hall.gm, "patch", route, base_version=base, status_rounds=2)) == [("status_rounds", 2, 5)]


def test_a_resent_old_value_is_no_edit_in_json_but_is_one_when_typed(hall):
    route, base = made(hall, "missions", name="Old", starts_at="2027-01-09T19:00:00Z")
    done(hall.gm, "patch", route, name="New", starts_at="2027-02-01T10:00:00Z")
    merged = done(hall.gm, "patch", route, base_version=base, name="Old", starts_at="2027-01-09T19:00:00Z", level=3)
    assert (merged["name"], merged["starts_at"], merged["level"]) == ("New", "2027-02-01T10:00:00Z", 3)
    assert conflicts(typed(hall.gm, route, {"base_version": base, "name": "Old"})) == [("name", "Old", "New")]


def test_an_edit_inside_a_removed_scene_offers_the_whole_scene(hall):
    route, base = made(hall, "missions", name="Raid", scenes={"a": {"name": "Gate", "text": "Shut"}, "b": {}})
    done(hall.gm, "patch", route, scenes={"a": None})
    done(hall.gm, "patch", route, base_version=base, scenes={"b": {"name": "Yard"}})
    (conflict,) = typed(hall.gm, route, {"base_version": base, "scenes.a.text": "Open"}).json()["conflicts"]
    entry = conflict["removed"]["entry"]
    assert (conflict["removed"]["path"], entry["name"], entry["text"]) == ("scenes.a", "Gate", "Open")
    back = typed(hall.gm, route, {"base_version": base + 2, "scenes.a": json.dumps(entry)}).json()["scenes"]
    assert [(scene["name"], scene["text"]) for scene in back.values()] == [("Gate", "Open"), ("Yard", "")]


def test_changes_made_by_other_routes_count(hall, hero):
    route, base = made(hall, "missions", name="Raid")
    done(hero.client, "post", f"{route}signups/", character=hero.id)
    done(hall.gm, "post", f"{route}complete/")
    assert done(hall.gm, "patch", route, base_version=base, giver="Mo")["status"] == "completed"
    refused = call(hall.gm, "patch", route, base_version=base, status="draft")
    assert conflicts(refused) == [("status", "draft", "completed")]

    npc = hall.add("npcs", name="Warden", kind="build")
    Remote(hall.gm, npc["character"]).patch(name="Jailer")
    refused = call(hall.gm, "patch", f"npcs/{npc['id']}/", base_version=npc["version"], name="Keeper")
    assert conflicts(refused) == [("name", "Keeper", "Jailer")]


def test_a_version_that_cannot_be_rebuilt_conflicts_wherever_the_patch_differs(hall, monkeypatch):
    monkeypatch.setattr(versions, "VERSIONS_KEPT", 2)
    route, base = made(hall, "journal", title="Day one")
    for text in "abc":
        done(hall.gm, "patch", route, text=text)
    assert PartRevision.objects.filter(part=route.split("/")[1]).count() == 2
    assert done(hall.gm, "patch", route, base_version=base + 1, title="Day 1")["text"] == "c"
    refused = call(hall.gm, "patch", route, base_version=base, title="Monday", text="c", shared=True)
    assert conflicts(refused) == [("title", "Monday", "Day 1")]

    PartRevision.objects.all().delete()
    assert done(hall.gm, "patch", route, base_version=refused.json()["version"], title="Monday")["title"] == "Monday"


@pytest.mark.parametrize(("version", "status"), [(0, 409), (2, 409), (-1, 400), ("1", 400), (True, 400)])
def test_a_base_version_that_never_was_is_refused(hall, version, status):
    reply = call(hall.gm, "patch", made(hall, "journal", title="Day one")[0], base_version=version, text="x")
    assert (reply.status_code, reply.json()["field"]) == (status, "base_version")


def test_players_cannot_tell_that_a_secret_was_edited(hall, player):
    mission = hall.mission(scenes={"seen": {"revealed": True}, "hidden": {"name": "Vault"}})
    npc = made(hall, "npcs", name="Ogre", revealed=True)[0]

    def seen():
        return done(player, "get", mission), done(player, "get", npc), Event.objects.filter(secret=False).count()

    before = seen()
    done(hall.gm, "patch", npc, gm_notes="A coward")
    done(hall.gm, "patch", mission, gm_notes="A trap", scenes={"seen": {"gm_notes": "Wait"}, "new": {"name": "Pit"}})
    done(hall.gm, "patch", mission, scenes={"hidden": {"loot": {"a": {"name": "Key"}}}, "new": None})
    assert seen() == before

    revealed = done(hall.gm, "patch", mission, scenes={"hidden": {"revealed": True}})
    assert (seen()[0]["version"], seen()[2]) == (revealed["version"], before[2] + 1)
