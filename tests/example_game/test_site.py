import json

import pytest

from tests.campaigns.calls import Hall
from tests.example_game.raid import raid
from tests.helpers import Remote
from tests.sheets.builder.test_every_tab import walk_views

pytestmark = pytest.mark.rendering


def sender(client):
    return lambda method, address, body: client.generic(method, address, json.dumps(body or {}), "application/json")


def test_a_mouse_is_built_played_and_fought(game, gm):
    raid(sender(gm))


def test_every_tab_of_a_blank_mouse_and_of_each_sample_renders(game, owner):
    for document in [{}, *(sample.document() for sample in game.samples.values())]:
        walk_views(owner, Remote.create(owner, system="pantry", **document))


def test_a_gms_snack_is_sold_and_eaten(game, gm, owner):
    hall = Hall(gm, owner, system="pantry")
    key = hall.add("homebrew/snack", name="Raisin", price=1, heals=2, status="sugar-rush")["key"]
    mouse = hall.hero(owner, play={"hp": 1})
    hall.award(mouse, money=1)
    [raisin] = mouse.post("purchases/", item=key).json()["gear"]
    assert mouse.post("actions/", action=f"item.{raisin}").status_code == 200
    sheet = mouse.read()["sheet"]
    assert (sheet["pools"]["hp"]["current"], sheet["stats"]["speed"]["value"]) == (3, 4)
