"""The Gear and Play tabs obey the turn."""

import pytest

from rules.registry import games
from rules.saluna.encounter.battle_rules import SalunaBattleRules
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall

GEAR = {"potion": {"item": "potion", "quantity": 3}, "shield": {"name": "Lid", "kind": "shield"}}


@pytest.fixture
def hall(gm, player, fellow):
    return Hall(gm, player, fellow, system="saluna")


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=games()["saluna"].samples["wick"].build.document(), gear=GEAR, play={"health": 2})


@pytest.fixture
def arena(hall, hero):
    return Arena(hall, hall.add("npcs", name="Imp")["id"]).start(["Imp", "Kestrel"])


def test_out_of_turn_a_player_changes_no_gear_and_takes_no_action(arena, hero):
    before = hero.read()
    replies = [
        hero.post("actions/", action="item.potion"),
        hero.post("actions/", action="attack"),
        hero.post("pools/", pool="health", change=1),
        hero.patch(gear={"shield": {"equipped": True}}),
        hero.patch(play={"statuses": {"s": {"status": "haste"}}}),
    ]
    assert {(each.status_code, each.json()["message"]) for each in replies} == {
        (409, "It isn't Kestrel's turn in the encounter. Wait for it, or ask your GM.")
    }
    assert hero.read() == before


def test_out_of_turn_a_player_can_take_damage_roll_a_check_and_write(arena, hero):
    replies = [
        hero.post("pools/", pool="health", change=-1),
        hero.post("actions/", action="check.power"),
        hero.post("rolls/", roll="d6"),
        hero.patch(build={"story": {"notes": "An imp!"}}),
    ]
    assert ([each.status_code < 300 for each in replies], arena.health("Kestrel")) == ([True] * 4, 1)


def test_on_their_turn_an_action_from_the_sheet_spends_the_act_and_the_gm_can_undo_it(arena, hero):
    arena.end_turn()
    drunk = hero.post("actions/", action="item.potion")
    assert (drunk.status_code, hero.items()["potion"], arena.units()["Kestrel"]["acts"]["main"]) == (200, 2, 0)
    again = hero.post("actions/", action="item.potion")
    assert (again.status_code, "main act" in again.json()["message"], hero.items()["potion"]) == (422, True, 2)
    arena.post("undo/")
    assert (hero.items()["potion"], arena.health("Kestrel"), arena.units()["Kestrel"]["acts"]["main"]) == (3, 2, 1)


def test_a_game_can_charge_for_changing_gear(arena, hero, monkeypatch):
    monkeypatch.setattr(SalunaBattleRules, "equipped", lambda _, scene, gear_ids: scene.actor.change("health", -1))
    arena.end_turn()
    changed = hero.patch(gear={"shield": {"equipped": True}}).json()
    assert (changed["gear"]["shield"]["equipped"], changed["play"]["health"]) == (True, 1)


def test_nobody_shops_in_a_fight(arena, hero):
    arena.end_turn()
    assert [hero.post("purchases/", item="potion").status_code, hero.post("sales/", gear="potion").status_code] == [
        409
    ] * 2


def test_a_gm_and_a_character_outside_the_fight_are_not_held_to_the_turn(arena, hall, hero, fellow):
    assert hero.by(hall.gm).post("actions/", action="item.potion").status_code == 200
    bystander = hall.hero(fellow, "Moth", build=hero.read()["build"], gear=GEAR)
    assert bystander.post("actions/", action="item.potion").status_code == 200


def test_the_fallen_are_told_why_they_cant_raise_themselves(arena, hero):
    hero.by(arena.gm).patch(gear={"phoenix-down": {"item": "phoenix-down"}})
    arena.end_turn()
    arena.does("Kestrel", "damage/", amount=9_999)
    before = hero.read()
    replies = [
        hero.post("actions/", action="item.phoenix-down"),
        arena.tries("Kestrel", "actions/", hero.client, action="item.phoenix-down", targets=["Kestrel"]),
    ]
    assert [(each.status_code, "turn" in each.json()["message"]) for each in replies] == [(422, False), (409, False)]
    assert hero.read() == before
