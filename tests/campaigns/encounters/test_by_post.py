"""Fights over days: foes that play themselves, deadlines, standing orders and standing defences."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.encounters import deadlines, unattended
from questhall.jobs.running import run_due_jobs
from questhall.live.models import Event
from questhall.live.publishing import latest_number
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, done, results


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, and runs the jobs that are then due."""
    now, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: now() + ahead[0])

    def later(seconds):
        ahead[0] += timedelta(seconds=seconds)
        return run_due_jobs()

    return later


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def arena(hall, hero, settings):
    settings.ROLL_DIE = lambda sides: min(15, sides)
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE | {"hp": 5_000})["id"]).start(["Kestrel", "Ogre"])


def pace(arena, **settings):
    return done(arena.gm, "patch", arena.route, **settings)


def test_a_hit_by_a_foe_shows_as_bad_news(arena, hero):
    pace(arena, auto_foes=True)
    arena.does("Kestrel", "end-turn/", hero.client)
    page = hero.client.get(f"/{arena.route}").content.decode()
    # Only the ogre has attacked.
    assert set(re.findall(r'<strong class="(\w*)">Hit', page)) == {"over"}


def test_the_rolls_page_tells_a_foes_hit_from_the_partys_even_after_the_fight(hall, arena, hero):
    arena.does("Kestrel", "actions/", hero.client, action="attack.jab", targets=["Ogre"])
    arena.end_turn()
    arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"])
    arena.post("end/")
    for client in (hall.gm, hero.client):
        hits = re.findall(r'<b>(\w+) at \w+:</b> <strong class="(\w*)">Hit', client.get(f"{hall.page}rolls/").text)
        assert hits == [("Bite", "over"), ("Jab", "legal")]


def test_the_foes_play_as_soon_as_their_turn_comes_and_an_undo_holds_them(arena, hero, wait):
    pace(arena, auto_foes=True)
    first, health = arena.read()["round"], arena.health("Kestrel")
    shown = arena.does("Kestrel", "end-turn/", hero.client)
    assert (shown["turn"], shown["round"], arena.health("Kestrel") < health) == (hero.id, first + 1, True)
    arena.post("undo/")
    wait(60)
    assert (arena.turn(), arena.health("Kestrel")) == ("Ogre", health)


def test_the_foes_think_before_any_event_locks_the_counter(hall, arena, hero, monkeypatch):
    arena.post("combatants/", npc=hall.add("npcs", name="Imp", block=OGRE)["id"])
    arena.set("Imp", initiative=-2)
    while arena.end_turn() != "Kestrel":
        pass
    pace(arena, auto_foes=True)
    before, while_thinking, play = latest_number(), [], unattended.play_and_end_turn
    monkeypatch.setattr(unattended, "SECONDS_AT_ONCE", 600)
    monkeypatch.setattr(
        unattended, "play_and_end_turn", lambda *given: (while_thinking.append(latest_number()), play(*given))
    )
    shown = arena.does("Kestrel", "end-turn/", hero.client)
    assert while_thinking == [before, before]
    told = Event.objects.filter(number__gt=before).order_by("number")
    assert [each.version for each in told if each.type == "encounter"] == [shown["version"] - n for n in (2, 1, 0)]
    assert [each.version for each in told if each.type == "character"][-1] == hero.read()["version"]


def test_a_job_plays_the_foes_that_the_request_had_no_time_for(hall, arena, hero, wait, monkeypatch):
    monkeypatch.setattr(unattended, "SECONDS_AT_ONCE", 0)
    arena.post("combatants/", npc=hall.add("npcs", name="Imp", block=OGRE)["id"])
    for place, name in enumerate(("Kestrel", "Ogre", "Imp")):
        arena.set(name, initiative=-place)
    while arena.end_turn() != "Kestrel":
        pass
    pace(arena, auto_foes=True)
    arena.does("Kestrel", "end-turn/", hero.client)
    assert arena.turn() == "Imp"
    wait(0)
    assert arena.turn() == "Kestrel"


def test_a_turn_that_runs_out_ends_once_and_acting_buys_no_time(arena, hero, wait):
    deadline = pace(arena, turn_limit=100)["deadline"]
    wait(60)
    acted = arena.does("Kestrel", "actions/", hero.client, action="attack.jab", targets=["Ogre"])
    assert (acted["deadline"], arena.turn()) == (deadline, "Kestrel")
    wait(41)
    unattended.move_on(str(arena.row().pk))
    assert (arena.turn(), arena.read()["deadline"] > deadline) == ("Ogre", True)
    assert (pace(arena, turn_limit=None)["deadline"], wait(500), arena.turn()) == (None, 1, "Ogre")


def test_a_turn_taken_in_time_leaves_the_next_its_full_time(arena, hero, wait):
    pace(arena, turn_limit=100)
    wait(90)
    arena.does("Kestrel", "end-turn/", hero.client)
    wait(90)
    assert arena.turn() == "Ogre"


def test_a_standing_order_can_fight(arena, hero, fellow, wait):
    assert arena.tries("Kestrel", "", fellow, "patch", standing_order="fight").status_code == 403
    arena.does("Kestrel", "", hero.client, "patch", standing_order="fight")
    pace(arena, turn_limit=10)
    wait(11)
    assert (arena.turn(), arena.health("Ogre") < 5_000) == ("Ogre", True)


def test_a_forgotten_fight_stops_until_someone_acts(arena, wait, monkeypatch):
    monkeypatch.setattr(deadlines, "MOST_UNATTENDED", 3)
    pace(arena, turn_limit=10)
    assert [wait(11) for _ in range(5)] == [1, 1, 1, 0, 0]
    assert any("has stopped" in each["text"] for each in results(arena.gm, "inbox/"))
    arena.end_turn()
    assert wait(11) == 1


def test_a_turn_that_cannot_play_itself_is_left_to_the_gm(hall, arena, hero, wait, monkeypatch):
    monkeypatch.setattr(unattended, "AUTOPLAY_SECONDS", -1)
    pace(arena, auto_foes=True)
    arena.does("Kestrel", "end-turn/", hero.client)
    wait(1)
    assert (arena.turn(), "waits for a GM" in hall.list("news")[0]["text"]) == ("Ogre", True)


@pytest.mark.parametrize("limit", [0, -1, "soon", 31 * 24 * 3600])
def test_a_turn_limit_is_from_a_second_to_thirty_days(arena, limit):
    assert call(arena.gm, "patch", arena.route, turn_limit=limit).status_code == 400


@pytest.fixture
def duel(gm, player):
    hall = Hall(gm, player, system="crystallix")
    hall.hero(player, build={"stats": {"health": 50, "react": 50}})
    imp = hall.add("npcs", name="Imp", block={"agi": 20, "attacks": {"a": {"damage": 1}}})["id"]
    return Arena(hall, imp).start(["Imp", "Kestrel"])


def attack(duel):
    duel.set("Imp", play={"actions": None, "agi": None})
    return duel.does("Imp", "actions/", action="attack.a", targets=["Kestrel"])["declared"]


def test_a_defence_that_runs_out_is_the_usual_one(duel, wait):
    pace(duel, turn_limit=10)
    wait(8)
    assert attack(duel)
    wait(8)
    assert duel.read()["declared"]
    wait(3)
    assert (duel.read()["declared"], duel.turn()) == (None, "Imp")


def test_a_standing_defence_is_made_without_asking_until_it_is_forgotten(duel, player):
    attack(duel)
    duel.does("Kestrel", "defence/", player, choice="dodge", always=True)
    assert (duel.units(player)["Kestrel"]["standing_defences"], attack(duel)) == (["dodge"], None)
    duel.does("Kestrel", "", player, "patch", standing_defences=[])
    assert attack(duel)
