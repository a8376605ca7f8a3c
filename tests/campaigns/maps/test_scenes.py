import pytest

from campaigns.missions import operations as missions
from rules.space.board import Board
from rules.space.grid import grid_of
from rules.space.paths import cheapest_path
from rules.space.squares import position_of
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall, call, done, results
from tests.campaigns.maps.maps import RED, fetched, is_like, uploaded, vtt
from tests.helpers import FORM

BARE = {"width": 20, "height": 12}


@pytest.fixture
def mission(hall):
    return hall.mission(scenes={"inn": {"name": "Inn", "revealed": True}, "yard": {}})


def prepare(hall, mission, **asked):
    return Arena(hall, mission=mission.split("/")[1], scene="inn", **asked)


@pytest.fixture
def kept(hall, hero, mission):
    arena = prepare(hall, mission)
    uploaded(arena, vtt())
    arena.set("Kestrel", at=[8, 5])
    arena.post("board/keep/")
    return arena


def test_a_layout_is_laid_in_one_step(arena):
    tavern = next(each for each in results(arena.gm, "layouts/") if each["name"] == "Tavern")
    before, board = arena.read()["board"], arena.post("board/layout/", layout=tavern["key"])["board"]
    assert board == tavern["board"]
    assert (arena.units()["Kestrel"]["at"], arena.units()["Ogre"]["at"]) == ([4, 5], [9, 5])
    assert arena.post("undo/")["board"] == before
    assert "tavern" in call(arena.gm, "post", arena.route + "board/layout/", layout="moon").json()["message"]
    assert Arena(arena.hall, layout="tavern").read()["board"] == board


def test_a_scenes_next_fight_starts_on_its_map(hall, mission, kept):
    again = prepare(hall, mission, board=BARE)
    board = again.read()["board"]
    assert (board["walls"], again.units()["Kestrel"]["at"]) == (kept.read()["board"]["walls"], [8, 5])
    assert is_like(fetched(hall.gm, board["picture"]["url"]).getpixel((0, 0)), RED)
    assert prepare(hall, mission).read()["board"] is None
    assert prepare(hall, mission, board=BARE | {"cells": {"0,0": "pit"}}).read()["board"]["width"] == 20


def test_players_learn_nothing_of_a_scenes_map(hall, hero, mission, player):
    before, arena = done(player, "get", mission), prepare(hall, mission, layout="crypt")
    assert arena.post("board/keep/")["scenes"]["inn"]["board"]["width"] == 22
    done(hall.gm, "patch", mission, scenes={"inn": {"board": {"cells": {"1,1": "pit"}}}})
    assert done(player, "get", mission) == before


def test_a_scenes_map_outlasts_edits_copies_and_the_bin(hall, mission, kept):
    shown = done(hall.gm, "get", mission)
    board = shown["scenes"]["inn"]["board"]
    form = f"scenes.inn.text=Dark&base_version={shown['version'] - 1}"
    assert hall.gm.patch(f"/api/v1/{mission}", form, content_type=FORM).json()["scenes"]["inn"]["board"] == board
    assert done(hall.gm, "post", f"{mission}copy/")["scenes"]["inn"]["board"] == board
    done(hall.gm, "patch", mission, scenes={"inn": None})
    done(hall.gm, "post", f"bin/{hall.list('bin')[0]['id']}/unbin/")
    assert done(hall.gm, "get", mission)["scenes"]["inn"]["board"] == board


def test_a_map_kept_during_a_fight_has_its_fog_back(hall, hero, mission):
    arena = prepare(hall, mission, layout="crypt")
    done(hall.gm, "patch", arena.route + "board/", fog="by_sight")
    assert arena.start().read()["board"]["revealed"]
    board = arena.post("board/keep/", scene="yard")["scenes"]["yard"]["board"]
    assert (board["fog"], board["revealed"]) == ("by_sight", {})


def test_a_map_that_cant_be_kept_says_why(hall, mission, arena, monkeypatch):
    def refusal(arena, **body):
        return call(hall.gm, "post", arena.route + "board/keep/", **body).json()["message"]

    assert "isn't part of a mission" in refusal(arena)
    assert "on the line" in refusal(prepare(hall, mission))
    assert "no such scene" in refusal(prepare(hall, mission, board=BARE), scene="moon")
    monkeypatch.setattr(missions, "MAX_MAPS_KB", 1)
    assert "maps together can be 1 KB" in refusal(prepare(hall, mission, layout="crypt"))


def test_a_scene_cant_name_another_campaigns_picture(hall, mission, kept):
    scenes = {"a": {"board": done(hall.gm, "get", mission)["scenes"]["inn"]["board"]}}
    assert hall.tries("missions", name="Ours", scenes=scenes).status_code == 201
    refusal = Hall(hall.gm).tries("missions", name="Theirs", scenes=scenes).json()
    assert refusal["field"] == "scenes.a.board.picture.digest"


def test_each_fight_of_salunas_first_mission_has_a_map_where_the_sides_can_meet(gm):
    hall = Hall(gm, system="saluna")
    mission = done(gm, "get", f"missions/{hall.add('starter')['missions'][0]}/")
    fights = [key for key, scene in mission["scenes"].items() if scene["foes"]]
    assert len(fights) == 5
    for key in fights:
        shown = hall.add("encounters", mission=mission["id"], scene=key, board=BARE)
        board = Board.model_validate(shown["board"])
        assert board.cells == mission["scenes"][key]["board"]["cells"] != {}
        for each in shown["combatants"]:
            assert cheapest_path(grid_of(board), position_of(*each["at"]), position_of(*board.starts.party))
