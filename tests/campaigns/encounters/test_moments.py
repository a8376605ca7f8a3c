"""A press in a fight counts only at the moment that its page showed, and a blank field changes nothing."""

import re
from urllib.parse import urlencode

import pytest

from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, results
from tests.helpers import FORM


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def arena(hall, hero):
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Kestrel", "Ogre"])


def form_on_page(client, arena, form_id, **view):
    """Gives a function that submits the form as it is now, with any further fields."""
    page = client.get(f"/{arena.route}", view).text
    tag, body = re.search(rf'<form id="{form_id}"([^>]*)>(.*?)</form>', page, re.DOTALL).groups()
    hidden = dict(re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', body))
    address = re.search(r'data-api="([^"]+)"', tag)[1]
    return lambda **fields: client.post(address, urlencode(hidden | fields), content_type=FORM)


def test_each_acting_form_works_once(arena, hero):
    ogre, gm = arena.id("Ogre"), arena.gm
    for client, form_id, view, fields in (
        (hero.client, "act", {}, {"targets": ogre, "dice": "15"}),
        (hero.client, "move", {}, {"to": 2}),
        (gm, "damage", {"open": ogre}, {"amount": 7}),
        (gm, "reroll", {"open": ogre}, {}),
        (gm, "undo", {}, {}),
        (hero.client, "end-turn", {}, {}),
        (gm, "autoplay", {}, {}),
    ):
        press = form_on_page(client, arena, form_id, **view)
        first, after = press(**fields), arena.read()
        assert (form_id, first.status_code, press(**fields).status_code, arena.read()) == (form_id, 200, 409, after)
    assert arena.health("Ogre") == 100 - 20 - 7


def test_a_press_that_arrives_a_round_late_is_refused(arena, hero):
    attack, end_turn = (form_on_page(hero.client, arena, each) for each in ("act", "end-turn"))
    end_it, undo = (form_on_page(arena.gm, arena, each) for each in ("end", "undo"))
    assert (arena.end_turn(), arena.end_turn()) == ("Ogre", "Kestrel")
    before = arena.read()
    replies = [attack(targets=arena.id("Ogre")), end_turn(), end_it(), undo()]
    assert ([each.status_code for each in replies], arena.read()) == ([409] * 4, before)
    assert replies[0].json()["message"] == "The turn has passed since you last saw the fight, so nothing was done."


def test_what_others_do_meanwhile_does_not_refuse_a_press(arena, hero, hall):
    attack, end_turn = (form_on_page(hero.client, arena, each) for each in ("act", "end-turn"))
    arena.post("combatants/", npc=hall.list("npcs")[0]["id"], hidden=True)
    arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"])
    arena.does("Kestrel", "damage/", amount=1)
    assert [attack(targets=arena.id("Ogre")).status_code, end_turn().status_code] == [200, 200]


def test_a_defence_answers_only_the_attack_that_was_shown(gm, player):
    hall = Hall(gm, player, system="crystallix")
    hero = hall.hero(player, build={"stats": {"health": 50, "react": 50}})
    robot = hall.add("npcs", name="Robot", block={"attacks": {"zap": {"damage": 10}}})["id"]
    arena = Arena(hall, robot).start(["Robot", "Kestrel"])
    arena.does("Robot", "actions/", action="attack.zap", targets=["Kestrel"])
    defend = form_on_page(player, arena, f"defend:{hero.id}")
    assert defend(choice="dodge").status_code == 200
    arena.does("Robot", "actions/", action="attack.zap", targets=["Kestrel"])
    assert (defend(choice="dodge").status_code, arena.read()["declared"]["name"]) == (409, "Robot")


def test_a_blank_field_changes_nothing_and_null_resets(arena):
    stop = {"s": {"status": "stop", "rounds": 2}}
    before = arena.set("Ogre", position=4, initiative=9, play={"hp": 40, "statuses": stop})
    address = f"/api/v1/{arena.route}combatants/{arena.id('Ogre')}/"

    def empty(name):
        return arena.gm.patch(address, urlencode({name: " "}), content_type=FORM).json()

    for name in ("play.hp", "play.tp", "position", "initiative", "name", "side", "block.hp", "block.attacks.bite.tp"):
        assert (name, empty(name)) == (name, before)
    assert (
        results(arena.gm, f"{arena.route}steps/")[0]["summary"] == "Changed Ogre: position, initiative, HP and statuses"
    )
    empty("play.statuses.s.rounds")
    assert arena.units()["Ogre"]["statuses"]["s"]["rounds"] is None
    call(arena.gm, "patch", address.removeprefix("/api/v1/"), position=None, play={"hp": None})
    assert (arena.units()["Ogre"]["position"], arena.health("Ogre")) == (1, 100)


def test_rolling_mind_stays_among_the_spells(gm, player):
    hall = Hall(gm, player, system="saluna")
    hall.hero(player, build={"abilities": {"black-arts-1": {"exp": 100}}})
    arena = Arena(hall).start()
    page = player.get(f"/{arena.route}", {"group": "Spells"}).text
    assert re.search(r'<form id="act"[^>]* data-then="([^"]*)"', page)[1] == "?group=Spells"
