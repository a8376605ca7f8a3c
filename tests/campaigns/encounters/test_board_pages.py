import random
import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.encounters.outlines import outline
from questhall.http.throttles import counts
from questhall.live.models import Event
from rules.battle.battle_rules import Area
from rules.registry import games
from rules.space.areas import burst
from rules.systopia.actions.attacks import UseAttack
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, done
from tests.campaigns.world import picture
from tests.helpers import FORM

pytestmark = pytest.mark.django_db


@pytest.fixture
def prepared(gm, player):
    """Kestrel, who has 4 TP and moves 3 squares for each, is at B3. Her Jab takes 2. The Ogre is at G3."""
    hall = Hall(gm, player)
    hall.hero(player, build=JAB)
    ogre = hall.add("npcs", name="Ogre", block=OGRE, revealed=True)["id"]
    arena = Arena(hall, ogre, name="The cellar", board={"width": 20, "height": 6})
    arena.set("Kestrel", at=[1, 2])
    arena.set("Ogre", at=[6, 2])
    return arena


@pytest.fixture
def arena(prepared):
    prepared.start(["Kestrel", "Ogre"]).set("Kestrel", play={"tp": 4})
    return prepared


def page(arena, by, rest=""):
    reply = by.get(f"/{arena.route}{rest}")
    assert reply.status_code == 200
    return unescape(reply.content.decode())


def paint(arena, **patch):
    done(arena.gm, "patch", arena.route + "board/", **patch)


def filled(path):
    """Finds the squares that a path fills, by counting the upright edges to the left of each."""
    turns = {}
    for command, numbers in re.findall(r"([MHV])([\d ]+)", path):
        if command == "M":
            x, y = map(int, numbers.split())
        elif command == "H":
            x = int(numbers)
        else:
            start, y = y, int(numbers)
            for square in ((column, row) for column in range(x, 30) for row in range(min(start, y), max(start, y))):
                turns[square] = turns.get(square, 0) + (1 if y < start else -1)
    return {square for square, count in turns.items() if count}


def test_an_outline_fills_exactly_its_squares():
    rng = random.Random(1)
    for share in (0, 0.1, 0.5, 0.9, 1) * 10:
        squares = {(x, y) for x in range(9) for y in range(7) if rng.random() < share}
        assert filled(outline(squares)) == squares


def test_a_block_of_squares_is_four_edges():
    assert outline((x, y) for x in range(2, 50) for y in range(50)) == "M2 0H50V50H2V0z"


def test_the_page_has_no_more_elements_for_more_terrain(arena, player):
    paint(arena, cells={"19,0": "wall"})
    before = page(arena, player).count("<")
    paint(arena, cells={f"{x},{y}": "wall" for x in range(15, 20) for y in range(6) if (x + y) % 2})
    assert page(arena, player).count("<") == before


def test_each_cost_of_moving_is_drawn_over_its_squares(arena, player):
    drawn = re.findall(r'd="([^"]+)" data-cost="([^"]+)"', page(arena, player))
    top_row = {cost: sorted(x for x, y in filled(path) if y == 0) for path, cost in drawn}
    assert top_row == {"1 TP": [0, 1, 2, 3, 4], "2 TP": [5, 6, 7], "3 TP": [8, 9, 10], "4 TP": [11, 12, 13]}


def test_a_foe_out_of_reach_can_be_attacked_after_a_move(arena, player):
    shown = page(arena, player, f"?against={arena.id('Ogre')}")
    assert "At G3: 5 squares away, in sight." in strip_tags(shown)
    assert "From F3, for 2 TP more" in strip_tags(shown)
    # Accuracy +5 beats Evasion 12 on an 8.
    assert "<b>65%</b> to hit" in shown
    form = re.search(r'<form id="strike:[^>]*data-api="([^"]+)"(.*?)</form>', shown, re.DOTALL)
    assert "Move and attack" in form[2]
    fields = "&".join(map("=".join, re.findall(r'name="(\w+)" value="([^"]*)"', form[2])))
    assert player.post(form[1], fields, content_type=FORM).status_code == 200
    kestrel = arena.units()["Kestrel"]
    assert (kestrel["at"], kestrel["pools"]["tp"]["current"]) == ([5, 2], 0)


def test_a_gm_can_look_at_an_attack_with_its_target_chosen(arena, gm):
    assert "<b>65%</b> to hit" in page(
        arena, gm, f"?against={arena.id('Ogre')}&do=attack.jab&targets={arena.id('Ogre')}"
    )


@pytest.mark.parametrize(("x", "reason"), [(10, "this takes 2, and you have 1"), (19, "18 squares away")])
def test_a_foe_too_far_to_move_and_attack_has_the_reason(arena, player, x, reason):
    arena.set("Ogre", at=[x, 2])
    shown = page(arena, player, f"?against={arena.id('Ogre')}")
    assert (reason in shown, 'id="strike:' in shown) == (True, False)


def test_an_area_is_shown_with_the_friends_that_it_catches_before_it_is_used(arena, player, monkeypatch):
    def area(self, fighter, action, answers, targets, battlefield):
        if not (targets and isinstance(action, UseAttack)):
            return None
        squares = burst(battlefield.grid, battlefield.position(targets[0]), 1)
        return Area(squares, battlefield.standing_in(squares))

    monkeypatch.setattr(games()["systopia"].battle_rules, "area", area)
    offered = page(arena, player, f"?against={arena.id('Ogre')}")
    assert 'id="strike:' not in offered
    aimed = page(arena, player, re.search(r':aim" href="([^"#]+)', offered)[1])
    covered = filled(re.search(r'id="board:area" d="([^"]+)"', aimed)[1])
    assert covered == {(x, y) for x in (5, 6, 7) for y in (1, 2, 3)}
    assert "It catches Kestrel and Ogre." in aimed
    assert "On your own side: Kestrel." in aimed
    assert arena.units()["Kestrel"]["at"] == [1, 2]


@pytest.mark.parametrize("query", ["against=nobody", "move_to=99,99", "move_to=x", "move_to=6,2", "against={me}"])
def test_a_stale_or_mistyped_address_still_gives_the_page(arena, player, query):
    assert 'id="board"' in page(arena, player, "?" + query.format(me=arena.id("Kestrel")))


def test_those_who_share_a_square_are_drawn_apart(arena, player):
    arena.does("Ogre", "damage/", amount=100)
    arena.set("Kestrel", at=[6, 2])
    places = re.findall(r'transform="translate\(([^)]+)\)" data-unit', page(arena, player))
    assert len(set(places)) == 2


def test_a_team_has_a_colour_of_its_own(arena, player):
    arena.set("Ogre", team="Ratfolk")
    colours = dict(re.findall(r'data-name="(\w+)" data-team="(\w+)"', page(arena, player)))
    assert colours["Kestrel"] == "party"
    assert colours["Ogre"] not in ("party", "foes")


def test_a_player_and_the_shared_screen_get_nothing_that_the_fog_covers(arena, gm, player):
    ogre = arena.id("Ogre")
    gm.put(f"/api/v1/{arena.route}board/map/", picture(), content_type="image/png")
    lit = {f"{x},{y}": True for x in range(4) for y in range(6)}
    doors = {"trapdoor": {"ends": [[9, 1], [9, 2]]}}
    paint(arena, fog="by_hand", reveal=lit, cells={"2,0": "pit", "12,4": "pit"}, doors=doors)
    assert all(secret in page(arena, gm) for secret in (ogre, "trapdoor", "M12 4H13"))
    for shown in (page(arena, player, f"?against={ogre}").replace(f"against={ogre}", ""), page(arena, gm, "screen/")):
        assert [secret for secret in (ogre, "trapdoor", "M12 4H13") if secret in shown] == []
        assert filled(re.search(r'data-terrain="pit" d="([^"]+)"', shown)[1]) == {(2, 0)}
        assert 'data-known="0,0,4,6"' in shown
    address = re.search(r'<image href="([^"]+)"', page(arena, gm, "screen/"))[1]
    assert gm.get(address).content == player.get(arena.read(player)["board"]["picture"]["url"]).content


def test_the_shared_screen_is_the_same_for_everyone_and_has_no_controls(arena, gm, player):
    arena.post("combatants/", npc=arena.hall.add("npcs", name="Imp", block={"hp": 77})["id"])
    fight = [re.search(r'id="arena".*id="announcer"', page(arena, by, "screen/"), re.DOTALL)[0] for by in (gm, player)]
    assert fight[0] == fight[1]
    assert ("Imp" in fight[0], "77 / 77" in fight[0]) == (True, False)
    assert not re.search(r"<(form|button|a|input|select)\b|data-route", fight[0])


def test_the_shared_screen_waits_for_a_secret_fight_and_can_show_the_line(prepared, gm):
    assert not re.search("The cellar|Ogre", page(prepared, gm, "screen/"))
    prepared.start()
    done(gm, "delete", prepared.route + "board/")
    assert 'aria-label="Positions"' in page(prepared, gm, "screen/")


def pings():
    return list(Event.objects.filter(type="ping").order_by("number").values_list("version", "secret"))


def test_a_ping_is_an_event_and_no_step_and_is_as_secret_as_its_encounter(prepared, gm, player):
    assert call(player, "post", prepared.route + "pings/", at=[0, 0]).status_code == 404
    prepared.post("pings/", at=[3, 4])
    prepared.start()
    before = prepared.read()["version"], prepared.row().steps.count()
    prepared.post("pings/", by=player, at=[19, 0])
    assert pings() == [(4004, True), (20, False)]
    assert (prepared.read()["version"], prepared.row().steps.count()) == before


def test_a_ping_must_be_on_a_board(arena, gm):
    assert call(gm, "post", arena.route + "pings/", at=[3, 6]).json()["field"] == "at"
    done(gm, "delete", arena.route + "board/")
    assert (call(gm, "post", arena.route + "pings/", at=[0, 0]).status_code, pings()) == (409, [])


def test_each_user_has_twenty_pings_a_minute(arena, gm, player, settings):
    settings.THROTTLE = True
    replies = [call(player, "post", arena.route + "pings/", at=[0, 0]) for _ in range(21)]
    assert [reply.status_code for reply in replies] == [204] * 20 + [429]
    assert call(gm, "post", arena.route + "pings/", at=[0, 0]).status_code == 204
    counts.clear()
