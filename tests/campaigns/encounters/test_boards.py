import json

import pytest

from campaigns.encounters import fog
from rules.space.fog import revealed_from
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, done, results
from tests.helpers import FORM

pytestmark = pytest.mark.django_db

# A wall down column 5, with a door in row 2.
WALL = {f"5,{y}": "wall" for y in range(6) if y != 2}
DOOR = {"d": {"ends": [[5, 2], [5, 3]]}}


@pytest.fixture
def arena(gm, player):
    """Kestrel, who moves 3 squares for each TP, is at [1, 2] and has the turn. The Ogre is at [8, 2]."""
    hall = Hall(gm, player)
    hall.hero(player, build=JAB)
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"], board={"width": 10, "height": 6})
    arena.set("Kestrel", at=[1, 2])
    arena.set("Ogre", at=[8, 2])
    return arena.start(["Kestrel", "Ogre"])


def paint(arena, by=None, **patch):
    return call(by or arena.gm, "patch", arena.route + "board/", **patch)


def at(arena, name, by=None):
    return arena.units(by)[name]["at"]


def tp(arena):
    return arena.units()["Kestrel"]["pools"]["tp"]["current"]


def test_an_encounter_made_without_a_board_is_on_the_line(gm, player):
    hall = Hall(gm, player)
    hall.hero(player)
    shown = hall.add("encounters")
    (kestrel,) = shown["combatants"]
    assert (shown["board"], shown["length"], kestrel["at"], kestrel["position"], kestrel["team"]) == (
        None,
        12,
        None,
        5,
        "party",
    )


def test_everyone_gets_a_square_of_their_own(gm, player):
    hall = Hall(gm, player)
    arena = Arena(hall, board={"width": 3, "height": 3, "cells": {"2,1": "wall"}})
    arena.post("combatants/", npc=hall.add("npcs", name="Imp")["id"], count="8")
    squares = {tuple(each["at"]) for each in arena.units().values()}
    assert len(squares) == 8
    assert (2, 1) not in squares


@pytest.mark.parametrize("board", [{"width": 101, "height": 5}, {"width": 0, "height": 5}, {"width": 5}])
def test_a_board_has_both_sides_from_1_to_100(gm, board):
    assert Hall(gm).tries("encounters", board=board).json()["field"].startswith("board.")


def test_a_move_goes_round_walls_and_pays_for_the_whole_path(arena, player):
    paint(arena, cells={"2,1": "wall", "2,2": "wall", "2,3": "wall", "2,4": "wall"})
    before = tp(arena)
    moved = arena.does("Kestrel", "move/", by=player, to=[3, 2])
    kestrel = next(each for each in moved["combatants"] if each["name"] == "Kestrel")
    assert kestrel["trail"] == [[1, 2], [1, 1], [2, 0], [3, 1], [3, 2]]
    assert (kestrel["at"], kestrel["position"], before - tp(arena)) == ([3, 2], 4, 2)


@pytest.mark.parametrize(
    ("to", "status", "words"),
    [
        ([5, 0], 422, "F1 is a wall"),
        ([0, 0], 422, "is a pit"),
        ([6, 2], 422, "no way"),
        ([8, 2], 422, "Ogre is standing"),
        ([10, 0], 400, "[9, 5]"),
        ([-1, 1], 400, "[0, 0]"),
    ],
)
def test_a_move_that_cant_be_made_says_why(arena, player, to, status, words):
    paint(arena, cells=WALL | {"0,0": "pit"}, doors=DOOR)
    reply = arena.tries("Kestrel", "move/", by=player, to=to)
    assert (reply.status_code, words in reply.json()["message"], at(arena, "Kestrel")) == (status, True, [1, 2])


def test_a_form_can_move_and_a_client_of_the_line_moves_along_its_row(arena, player):
    route = f"/api/v1/{arena.route}combatants/{arena.id('Kestrel')}/move/"
    assert player.post(route, "to=[1,3]", content_type=FORM).status_code == 200
    arena.does("Kestrel", "move/", by=player, to=3)
    assert at(arena, "Kestrel") == [2, 3]


def test_the_destinations_are_the_moves_that_can_be_made(arena, player):
    paint(arena, cells=WALL, doors=DOOR)
    listed = results(player, f"{arena.route}combatants/{arena.id('Kestrel')}/destinations/")
    assert {tuple(each["at"]) for each in listed} == {(x, y) for x in range(5) for y in range(6)} - {(1, 2)}
    assert {each["cost"] for each in listed if each["at"] == [4, 2]} == {"1 TP"}


def test_a_wall_stops_an_attack_that_would_reach(arena, player):
    arena.set("Ogre", at=[2, 2])
    paint(arena, walls=[[[2, 0], [2, 6]]])
    reply = arena.tries("Kestrel", "actions/", by=player, action="attack.jab", targets=["Ogre"])
    assert (reply.status_code, "wall" in reply.json()["message"]) == (422, True)


def test_move_and_attack_is_one_step_and_is_refused_whole(arena, player):
    asked = {"by": player, "action": "attack.jab", "targets": ["Ogre"]}
    arena.set("Ogre", at=[4, 2])
    assert arena.tries("Kestrel", "actions/", move_to=[2, 2], **asked).status_code == 422
    assert at(arena, "Kestrel") == [1, 2]
    odds = arena.does("Kestrel", "odds/", move_to=[3, 2], **asked)
    assert [each["unavailable"] for each in odds["targets"] if each["name"] == "Ogre"] == [""]
    before = tp(arena)
    arena.does("Kestrel", "actions/", move_to=[3, 2], **asked)
    assert (at(arena, "Kestrel"), tp(arena) < before - 1) == ([3, 2], True)
    arena.post("undo/")
    assert (at(arena, "Kestrel"), tp(arena)) == ([1, 2], before)


def test_a_player_opens_only_a_door_that_they_are_beside_and_paints_nothing(arena, player):
    paint(arena, cells=WALL, doors=DOOR)
    assert paint(arena, player, cells={"5,1": None}).status_code == 403
    assert paint(arena, player, doors={"d": {"open": True}}).status_code == 409
    assert paint(arena, player, doors={"other": {"open": True}}).status_code == 404
    arena.does("Kestrel", "move/", by=player, to=[3, 2])
    assert paint(arena, player, doors={"d": {"open": True}}).status_code == 409
    arena.does("Kestrel", "move/", by=player, to=[4, 2])
    assert paint(arena, player, doors={"d": {"open": True}}).json()["board"]["doors"]["d"]["open"]
    arena.does("Kestrel", "move/", by=player, to=[6, 2])


def test_painting_and_resizing_move_those_in_the_way_and_are_undone(arena):
    before = arena.read()
    paint(arena, cells={"1,2": "wall", "9,5": "rough"})
    assert at(arena, "Kestrel") != [1, 2]
    assert paint(arena, width=6).json()["board"]["cells"] == {"1,2": "wall"}
    assert at(arena, "Ogre") == [5, 2]
    arena.post("undo/")
    after = arena.post("undo/")
    assert (after["board"], after["combatants"]) == (before["board"], before["combatants"])


@pytest.mark.parametrize(
    "patch",
    [
        {"cells": {"10,0": "wall"}},
        {"cells": {"1,1": "lava"}},
        {"cells": {"a": "wall"}},
        {"width": None},
        {"walls": [[[0, 0]]]},
        {"picture": {"digest": "x", "width": 1, "height": 1}},
    ],
)
def test_a_faulty_patch_leaves_the_board_as_it_was(arena, patch):
    before = arena.read()["board"]
    assert (paint(arena, **patch).status_code, arena.read()["board"]) == (400, before)


def test_a_fight_goes_from_the_line_to_a_board_and_back(gm, player):
    hall = Hall(gm, player)
    hall.hero(player)
    arena = Arena(hall)
    assert paint(arena, cells={"1,1": "wall"}).status_code == 400
    assert paint(arena, width=8, height=8).json()["combatants"][0]["at"] == [2, 4]
    assert done(gm, "delete", arena.route + "board/")["combatants"][0]["position"] == 5


def test_a_third_team_is_hostile_to_both_and_keeps_the_fight_going(arena):
    arena.post("combatants/", npc=arena.hall.add("npcs", name="Wolf", block=OGRE)["id"], at=[8, 3])
    arena.set("Wolf", team="Wolves")
    arena.does("Wolf", "autoplay/")
    assert arena.health("Ogre") < 100
    arena.does("Kestrel", "damage/", amount=9999)
    assert (arena.read()["winner"], arena.units()["Wolf"]["side"]) == (None, "foes")
    arena.set("Wolf", team="foes")
    assert arena.read()["winner"] == "foes"


class TestFog:
    @pytest.fixture
    def arena(self, arena):
        paint(arena, cells=WALL | {"8,0": "pit"}, doors=DOOR, walls=[[[0, 6], [10, 6]]], fog="by_sight")
        return arena

    def test_a_player_gets_only_what_the_party_has_seen(self, arena, player):
        shown = arena.read(player)
        assert [each["name"] for each in shown["combatants"]] == ["Kestrel"]
        assert (shown["board"]["cells"], shown["winner"]) == (WALL, None)
        assert shown["board"]["walls"] == [[[0, 6], [6, 6]]]
        assert "Ogre" not in json.dumps(shown)
        assert arena.units()["Ogre"]["in_fog"]

    def test_opening_the_door_shows_the_foe_and_undo_hides_it_again(self, arena, player):
        arena.does("Kestrel", "move/", by=player, to=[4, 2])
        shown = paint(arena, player, doors={"d": {"open": True}}).json()
        assert "Ogre" in [each["name"] for each in shown["combatants"]]
        arena.post("undo/")
        assert list(arena.units(player)) == ["Kestrel"]

    def test_no_refusal_tells_a_foe_a_pit_and_bare_floor_apart(self, arena, player):
        replies = [arena.tries("Kestrel", "move/", by=player, to=to).json() for to in ([8, 2], [8, 0], [8, 4])]
        assert [each["message"] for each in replies] == [f"You haven't seen {name} yet." for name in ("I3", "I1", "I5")]

    def test_a_change_in_the_dark_leaves_a_players_view_exactly_as_it_was(self, arena, player):
        before = arena.read(player), arena.hall.list("rolls", player)
        paint(arena, cells={"9,5": "wall"})
        arena.set("Ogre", at=[7, 4])
        arena.does("Ogre", "move/", to=[7, 5])
        assert (arena.read(player), arena.hall.list("rolls", player)) == before

    def test_undoing_a_step_in_the_dark_restarts_no_clock(self, arena, player):
        arena.post("combatants/", npc=arena.hall.add("npcs", name="Imp")["id"], at=[3, 3])
        done(arena.gm, "patch", arena.route, turn_limit=3600)
        before = arena.read(player), done(player, "get", "inbox/")
        assert before[0]["deadline"]
        arena.set("Ogre", at=[7, 4])
        arena.post("undo/")
        assert (arena.read(player), done(player, "get", "inbox/")) == before

    def test_a_foe_who_flees_in_the_dark_is_never_met(self, arena, player):
        before = arena.read(player)
        arena.set("Ogre", fled=True)
        assert arena.read(player) == before
        paint(arena, reveal={"8,2": True})
        assert list(arena.units(player)) == ["Kestrel"]
        arena.set("Ogre", fled=False)
        assert at(arena, "Ogre", player) == [8, 2]

    def test_a_foe_who_was_seen_to_flee_stays_known(self, arena, player):
        paint(arena, reveal={"8,2": True})
        arena.set("Ogre", fled=True)
        paint(arena, reveal={"8,2": False})
        assert arena.units(player)["Ogre"]["fled"]

    def test_sight_that_takes_too_long_is_refused_and_fog_by_hand_still_works(self, arena, monkeypatch):
        monkeypatch.setattr(fog, "SIGHT_SECONDS", -1)
        revealed_from.cache_clear()
        before = arena.read()
        reply = paint(arena, cells={"3,3": "wall"})
        assert (reply.status_code, "too many walls" in reply.json()["message"], arena.read()) == (409, True, before)
        assert paint(arena, fog="by_hand", cells={"3,3": "wall"}).status_code == 200

    def test_the_gm_reveals_and_covers_by_hand(self, arena, player):
        paint(arena, fog="by_hand", reveal={"8,2": True})
        assert at(arena, "Ogre", player) == [8, 2]
        paint(arena, reveal={"8,2": False, "1,2": False})
        assert list(arena.units(player)) == ["Kestrel"]
        paint(arena, fog="off")
        assert at(arena, "Ogre", player) == [8, 2]

    def test_a_hidden_foe_in_plain_sight_bars_no_square(self, arena, player):
        arena.set("Ogre", hidden=True, at=[2, 2])
        listed = results(player, f"{arena.route}combatants/{arena.id('Kestrel')}/destinations/")
        assert [2, 2] in [each["at"] for each in listed]
        arena.does("Kestrel", "move/", by=player, to=[2, 2])
        assert list(arena.units(player)) == ["Kestrel"]
