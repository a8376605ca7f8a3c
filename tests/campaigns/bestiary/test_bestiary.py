import pytest

from rules.registry import games
from tests.campaigns.calls import Hall, call, done, results
from tests.helpers import FORM, Remote


def figures(npc):
    return {stat["label"]: stat["value"] for stat in npc["profile"]["figures"]}


def test_a_stat_block_is_hidden_until_revealed(hall, player):
    route = f"npcs/{hall.add('npcs', name='Ogre', gm_notes='Fears mice', block={'hp': 900})['id']}/"
    assert (hall.list("npcs", player), call(player, "get", route).status_code) == ([], 404)
    done(hall.gm, "patch", route, revealed=True)
    (seen,) = hall.list("npcs", player)
    assert (figures(seen)["HP"], "gm_notes" in seen) == (900, False)


def test_a_form_edits_a_block_by_dotted_path(hall):
    url = f"/api/v1/npcs/{hall.add('npcs', name='Ogre')['id']}/"
    npc = hall.gm.patch(url, "block.hp=1%2C200&block.attacks.a.damage=55", content_type=FORM).json()
    assert (npc["block"]["hp"], npc["block"]["attacks"]["a"]["damage"]) == (1200, 55)
    for typed, field in (("block.hp=lots", "block.hp"), ("block.attacks.a.element=cheese", "block.attacks.a.element")):
        assert hall.gm.patch(url, typed, content_type=FORM).json()["field"] == field


def test_a_full_build_is_the_gms_alone(hall, co_gm, player, hero):
    npc = hall.add("npcs", name="Warden", kind="build", revealed=True)
    build = Remote(co_gm, npc["character"])
    assert build.set_stats(endurance=20).status_code == 200
    (seen,) = hall.list("npcs", player)
    assert (figures(seen)["HP"], seen["character"], build.by(player).get().status_code) == (100 + 29 * 15, None, 404)
    assert ([each["name"] for each in hall.list("characters")], results(hall.gm, "characters/")) == (["Kestrel"], [])
    done(hall.gm, "delete", f"npcs/{npc['id']}/")
    assert [each["name"] for each in results(hall.gm, "characters/?binned=true")] == ["Warden"]


@pytest.mark.parametrize("kind", ["stat-block", "build"])
def test_a_gm_reuses_npcs_from_their_own_campaigns_only(hall, player, kind):
    npc = hall.add("npcs", name="Ogre", kind=kind, revealed=True)
    copy = Hall(hall.gm).add("npcs/copies", npc=npc["id"])
    assert (copy["name"], copy["revealed"], figures(copy)) == ("Ogre", False, figures(npc))
    for other in (Hall(player), Hall(hall.gm, system="saluna")):
        assert other.tries("npcs/copies", npc=npc["id"]).status_code == 400


def test_a_vehicle_keeps_to_the_books_ranges_and_scale(gm):
    hall = Hall(gm, system="crystallix")
    block = {"hp": {"value": 400, "upgrades": 3}, "shields": {"a": {"value": 50}}}
    assert figures(hall.add("npcs", name="Skiff", kind="vehicle", block=block))["HP on foot"] == 4500
    for bad in ({"evasion": {"value": 301}}, {"hp": {"upgrades": 4}}):
        assert hall.tries("npcs", name="Skiff", kind="vehicle", block=bad).status_code == 400


@pytest.mark.parametrize("system", games())
def test_every_kind_of_npc_has_its_page(gm, system):
    hall = Hall(gm, system=system)
    for kind in hall.list("npc-kinds"):
        lists = {
            name: {"a": {}} for name, field in kind["takes"].get("properties", {}).items() if field.get("default") == {}
        }
        npc = hall.add("npcs", name="Someone", kind=kind["kind"], block=lists)
        assert "Someone" in gm.get(f"/npcs/{npc['id']}/").text


def test_the_starter_adds_mission_001_its_stat_blocks_and_the_silvermoon_clan_once(gm, player):
    hall = Hall(gm, player, system="saluna")
    hall.add("starter")
    (mission,), (clan,) = hall.list("missions"), hall.list("clans")
    assert [mission[key] for key in ("number", "name", "giver", "level")] == [1, "Vol a Diz", "Raphael", 3]
    first = next(iter(mission["scenes"].values()))
    assert [(group["count"], group["name"]) for side in ("foes", "allies") for group in first[side].values()] == [
        ("2d6", "Civilian Cultist"),
        ("1", "Rionas Moyante"),
        ("1d4", "Empyreal Gunner"),
    ]
    assert [(each["name"], each["leader"]) for each in clan["members"]] == [
        ("Silvermoon", True),
        ("Cede", False),
        ("Lylia", False),
    ]
    assert (len(hall.list("npcs")), [hall.list(what, player) for what in ("missions", "npcs", "clans")]) == (
        7,
        [[]] * 3,
    )
    assert [hall.tries("starter").status_code, Hall(gm).tries("starter").status_code] == [409, 409]


@pytest.mark.parametrize(
    ("system", "abilities", "line"),
    [
        ("saluna", {"steal": {"exp": 100}}, ["Abilities (* mastered)", "Steal*"]),
        ("soluna", {"a": {"name": "Second Wind"}}, ["Abilities", "Second Wind"]),
    ],
)
def test_a_full_builds_profile_lists_its_gear_and_abilities(gm, system, abilities, line):
    hall = Hall(gm, system=system)
    build = Remote(gm, hall.add("npcs", name="Warden", kind="build")["character"])
    build.patch(build={"abilities": abilities}, gear={"g": {"name": "Lantern"}})
    assert hall.list("npcs")[0]["profile"]["lines"] == [["Gear", "Lantern"], line]
