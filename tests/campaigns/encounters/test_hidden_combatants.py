"""What players can't work out about hidden and unrevealed NPCs, and what their GM is still told."""

import pytest

from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, done


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def ogre(hall):
    return hall.add("npcs", name="Ogre", block=OGRE)["id"]


def ogres(arena, by=None):
    return sorted(name for name in arena.units(by) if name != "Kestrel")


@pytest.mark.parametrize("started", [False, True])
def test_hiding_one_of_three_leaves_no_gap(hall, hero, ogre, started):
    arena = Arena(hall)
    arena.post("combatants/", npc=ogre, count="3")
    first = arena.id("Ogre 1")
    if started:
        arena.post("start/")
    arena.set("Ogre 1", hidden=True)
    if not started:
        arena.post("start/")
    assert (ogres(arena, hero.client), arena.id("Ogre 3")) == (["Ogre 1", "Ogre 2"], first)
    arena.set("Ogre 2", hidden=True)
    assert (ogres(arena, hero.client), ogres(arena)) == (["Ogre"], ["Ogre", "Ogre 2", "Ogre 3"])


def test_copies_are_numbered_in_the_order_that_players_meet_them(hall, hero, ogre):
    arena = Arena(hall)
    arena.post("combatants/", npc=ogre, count="3", hidden=True)
    last = arena.id("Ogre 3")
    arena.post("start/")
    arena.does("Ogre 3", "actions/", action="attack.bite", targets=["Kestrel"], forced=True)
    assert (arena.units(hero.client)["Ogre"]["id"], hall.list("rolls", hero.client)[0]["name"]) == (last, "Ogre")
    arena.post("combatants/", npc=ogre)
    arena.set("Ogre 4", hidden=False)
    assert (ogres(arena, hero.client), len(ogres(arena))) == (["Ogre", "Ogre 2", "Ogre 3"], 4)


def test_one_that_players_have_met_keeps_its_number_through_hiding(hall, hero, ogre):
    arena = Arena(hall, ogre, ogre, ogre).start()
    arena.does("Ogre 2", "move/", to=2)
    arena.set("Ogre 2", hidden=True)
    assert ogres(arena, hero.client) == ["Ogre", "Ogre 3"]
    arena.set("Ogre 2", hidden=False)
    assert ogres(arena, hero.client) == ["Ogre", "Ogre 2", "Ogre 3"]


def test_nobody_is_told_that_every_foe_is_down_while_a_hidden_one_stands(hall, hero, ogre):
    arena = Arena(hall, ogre)
    arena.post("combatants/", npc=ogre, hidden=True)
    arena.post("start/")
    arena.does("Ogre", "damage/", amount=100)
    players, gms = (client.get(f"/{arena.route}").text for client in (hero.client, hall.gm))
    assert ("Every foe is down" in players + gms, arena.read()["winner"]) == (False, None)
    assert ("No foe in sight is standing" in players, "Still hidden: Ogre 2" in gms) == (True, True)
    arena.does("Ogre 2", "damage/", amount=100)
    assert "Every foe is down" in hall.gm.get(f"/{arena.route}").text


def test_only_a_gm_reads_the_number_that_a_roll_was_made_against(hall, hero, ogre):
    arena = Arena(hall, ogre).start(["Kestrel", "Ogre"])

    def jab(die):
        arena.does("Kestrel", "actions/", hero.client, action="attack.jab", targets=["Ogre"], dice=[die])
        return [hall.list("rolls", client)[0]["report"] for client in (hero.client, hall.gm)]

    players, gms = jab(15)
    assert (players["result"], players["rolls"][0]["faces"], players["lines"]) == ("Hit for 20", [15], [])
    assert gms == players | {"lines": ["20 against Evasion 12."]}
    done(hall.gm, "patch", f"npcs/{ogre}/", revealed=True)
    assert [report["lines"] for report in jab(2)] == [["7 against Evasion 12."]] * 2


def test_a_refusal_does_not_count_an_unrevealed_npcs_dice(gm, player):
    hall = Hall(gm, player, system="saluna")
    hall.hero(player)
    arena = Arena(hall, hall.add("npcs", name="Golem", block={"toughness": 7})["id"]).start(["Kestrel", "Golem"])
    refusals = [
        arena.tries("Kestrel", "actions/", by, action="attack", targets=["Golem"], dice=[1] * 3).json()["message"]
        for by in (player, gm)
    ]
    assert ["7" in each for each in refusals] == [False, True]


def test_the_fight_never_waits_for_a_hidden_defender(gm, player):
    hall = Hall(gm, player, system="crystallix")
    robot = hall.add("npcs", name="Robot", block={"attacks": {"zap": {"damage": 10}}})["id"]
    arena = Arena(hall, robot, robot).start()
    arena.set("Robot 2", hidden=True, auto_defend=False)
    assert arena.does("Robot", "actions/", action="attack.zap", targets=["Robot 2"])["declared"] is None
