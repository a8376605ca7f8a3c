"""What a worker keeps of an encounter is what it would work out afresh."""

from random import Random
from sys import getsizeof

import pytest

from campaigns.access import enter
from campaigns.encounters.caching import board_from
from campaigns.encounters.drawing import draw
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import read_encounter
from questhall.http import memory_cache
from rules.registry import games
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import done
from tests.campaigns.random_encounters import random_encounter, take_random_step


def check_against_fresh(arena):
    row = arena.row()
    opened = OpenEncounter.of(arena.access(), row)
    battle = opened.battle
    assert battle.state.model_dump(mode="json", exclude_none=True) == row.state
    for key, member in battle.members.items():
        character = battle.game.parse(opened.npcs[key].character) if key in opened.npcs else member.fighter.character
        assert member.fighter.character == character
        assert member.fighter.sheet == battle.game.evaluate(character, member.ruleset)


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])
def test_through_a_random_fight_the_kept_sheets_and_board_are_the_fresh_ones(gm, player, settings, system):
    random = Random(7)
    settings.ROLL_DIE = lambda sides: random.randint(1, sides)
    arena = random_encounter(gm, player, system, random).start()
    for step in range(20):
        if step == 10:
            arena.post("board/layout/", layout="tavern")
        if step == 15:
            done(gm, "patch", f"{arena.route}board/", cells={"1,1": "pit"})
        take_random_step(arena, random)
        check_against_fresh(arena)
    kept = arena.read(player)
    memory_cache.clear_all()
    assert arena.read(player) == kept


def test_the_kept_ground_is_the_one_that_each_role_would_be_drawn_afresh(hall, player):
    hall.hero(player, build=JAB)
    arena, random = Arena(hall, board={"width": 6, "height": 6, "fog": "by_hand"}).start(), Random(1)

    def grounds():
        readers = (enter(each.user, hall.id) for each in (hall.gm, player))
        return [draw(read_encounter(access, arena.row()), "").ground for access in readers]

    for _ in range(8):
        cell = f"{random.randrange(6)},{random.randrange(2)}"
        change = random.choice([{"cells": {cell: random.choice(["rough", "cover"])}}, {"reveal": {cell: True}}])
        done(hall.gm, "patch", f"{arena.route}board/", **change)
        kept = grounds()
        memory_cache.clear_all()
        assert kept == grounds()
    assert kept[0] != kept[1]


def test_a_house_rule_reaches_the_sheets_of_a_running_fight(hall, player):
    hall.hero(player, build=JAB)
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start()
    for items in (3, 9):
        hall.rule(items_carried=items)
        battle = OpenEncounter.of(arena.access(), arena.row()).battle
        assert [battle[key].sheet["item_capacity"] for key in battle.members] == [items, items]


def test_a_fight_that_has_not_changed_is_read_without_evaluating_anyone(hall, player, monkeypatch):
    hall.hero(player, build=JAB)
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start()
    shown = arena.read()
    monkeypatch.setattr(type(games()["systopia"]), "evaluate", None)
    assert arena.read() == shown


def test_the_boards_that_are_kept_as_fog_lifts_fit_in_their_four_megabytes():
    documents = [
        {"width": 100, "height": 100, "fog": "by_hand", "revealed": {str(y): "1" * 100 for y in range(rows)}}
        for rows in range(85, 101)
    ]
    boards = [board_from(document) for document in documents]
    latest_first = reversed(list(zip(documents, boards, strict=True)))
    kept = [board.revealed_positions for document, board in latest_first if board_from(document) is board]
    assert 0 < sum(getsizeof(squares) + sum(map(getsizeof, squares)) for squares in kept) < 4 * memory_cache.MEGABYTE
