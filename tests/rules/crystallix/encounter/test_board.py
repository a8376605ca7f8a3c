"""`A` has the turn. `D`, `E` and `F` are allies, and `B`, `C` and `G` are foes."""

from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from rules.space.squares import square_name
from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import foe, quester, special
from tests.rules.space.boards import drawn

TRAPPER = quester(special({"hazard": 1}, source="tech"))
BUMPER = quester(gear={"g": {"item": "bumper"}})
LEAPER = quester({"range": "long"})
THIN_WALL = {"walls": [[[1, 0], [1, 1]]]}
"""It lies between A1 and B1."""


def arena_on(hero, *rows, enemy=None, **more):
    """An `x` marks a square, which is `arena.x`."""
    board, at = drawn(*rows, **more)
    mark = at.pop("x", None)
    allies, foes = ({name: foe() for name in names if name in at} for names in ("DEF", "CG"))
    arena = Arena(hero, enemy, allies=allies, foes=foes, board=board, **at)
    arena.x = mark
    return arena


def knowing(spell, **fields):
    return quester(spells={spell: {}}, **fields)


def where(arena, name):
    return square_name(arena.position(name))


def hurt(arena):
    return {name for name in arena.state.units if arena.lost(name)}


@pytest.mark.parametrize(("row", "actions"), [("BA.....x", 2), ("BA......x", 1)])
def test_a_utility_action_moves_6_squares(row, actions):
    arena = arena_on(None, row)
    assert arena.walk("A", arena.x).left("actions") == actions


@pytest.mark.parametrize(("row", "line"), [("A..B", 25), ("A.+B", 40)])
def test_cover_halves_accuracy_in_the_odds_and_the_roll(row, line):
    """Accuracy 60 or 30 misses Dodge 20 on rolls up to 100 × 20 ÷ 80, or 100 × 20 ÷ 50."""
    shooter = {"block": {"attacks": {"a": {"damage": 100, "accuracy": 60, "range": "long"}}}}
    assert arena_on(shooter, row).plan("A", "attack.a", "B").odds("B").chance == Fraction(100 - line, 100)
    assert [arena_on(shooter, row).hit(roll).lost() for roll in (line, line + 1)] == [line, 100]


def test_cover_is_no_help_against_one_who_leaps_over_it():
    exposed, covered = (arena_on(LEAPER, row).plan("A", "attack.a", "B").odds("B") for row in ("A...B", "A..+B"))
    assert exposed.chance == covered.chance < 1


@pytest.mark.parametrize(
    ("column", "square", "fall"), [("AB....", "A5", 0), ("AB.#..", "A3", 0), ("AB.C..", "A3", 0), ("AB.O..", "A4", 250)]
)
def test_a_bumper_pushes_3_squares_or_into_a_pit(column, square, fall):
    arena = arena_on(BUMPER, *column).use("item.g", "B")
    assert (where(arena, "B"), arena.lost()) == (square, fall)
    assert f"B is knocked back to {square}." in arena.said()


def test_an_attack_that_carries_its_user_clears_a_pit_and_needs_room_to_land():
    assert where(arena_on(LEAPER, *"AOC.B").hit(), "A") == "A4"
    with pytest.raises(NotNow, match="no room to land"):
        arena_on(LEAPER, "A..OB").hit()


def test_an_automatic_leaper_walks_round_a_wall():
    arena = arena_on(LEAPER, "A#..B", ".#...", ".....")
    arena.autoplay("A")
    assert arena.lost() > 0


def test_baton_toss_swaps_squares():
    arena = arena_on(knowing("baton-toss"), "A..", "..B").use("spell.baton-toss", "B")
    assert (where(arena, "A"), where(arena, "B")) == ("C2", "A1")


def test_kinesis_flies_to_a_chosen_square():
    arena = arena_on(knowing("kinesis"), "AB.", "OOO", "..x")
    assert where(arena.use("spell.kinesis", "B", square=arena.x), "B") == "C3"


@pytest.mark.parametrize(
    ("row", "more", "square"),
    [
        ("AB#.", {}, 4),
        ("AB.O", {}, 4),
        ("AB.C", {}, 4),
        ("AB..", {}, 1),
        ("AB..", {}, 5001),
        ("AB..", {"fog": "by_hand", "revealed": {"0": "111"}}, 4),
    ],
)
def test_kinesis_refuses_a_square_that_is_unseen_or_has_no_room(row, more, square):
    with pytest.raises(NotNow, match="Choose a free square"):
        arena_on(knowing("kinesis"), row, **more).use("spell.kinesis", "B", square=square)


def test_kinesis_with_no_square_lifts_its_caster_clear_and_pushes_an_enemy():
    arena = arena_on(knowing("kinesis"), "BAO...").use("spell.kinesis", "A")
    assert (where(arena, "A"), arena.lost("A")) == ("E1", 0)
    assert where(arena_on(knowing("kinesis"), "AB....").use("spell.kinesis", "B"), "B") == "E1"


@pytest.mark.parametrize(("hero", "key"), [(knowing("kinesis"), "spell.kinesis"), (TRAPPER, "attack.a")])
def test_a_row_is_refused(hero, key):
    with pytest.raises(NotNow, match="A board has no rows"):
        arena_on(hero, "AB..").use(key, "B", row="3")


def test_rejoin_warps_through_a_wall_to_where_most_allies_are():
    arena = arena_on(knowing("rejoin"), *"BAD#...EF").use("spell.rejoin", "A")
    assert where(arena, "A") == "A7"
    assert "nowhere to be warped" in arena_on(knowing("rejoin"), "A.B").use("spell.rejoin", "A").said()


def test_rejoin_goes_back_to_the_last_square():
    arena = arena_on(knowing("rejoin"), "B.x", "...", "A..")
    assert where(arena.walk("A", arena.x).use("spell.rejoin", "A", back_to="last-place"), "A") == "A3"


@pytest.mark.parametrize(("way", "is_struck"), [(2, True), (3, False)])
def test_a_hazard_strikes_one_who_walks_by_it(way, is_struck):
    rows = ["###A###", "###x###", "#######", "#######"]
    rows[way] = "B......"
    arena = arena_on(TRAPPER, *rows)
    area = arena.plan("A", "attack.a", square=arena.x).area()
    assert "It lies in wait in D2" in arena.do("A", "attack.a", square=arena.x).result
    arena.walk("B", arena.position("B") + 6)
    assert (arena.lost() > 0) == (arena.position("B") - 3 in area.squares) == is_struck


def test_a_hazard_is_laid_only_within_reach_and_doesnt_strike_through_a_wall():
    arena = arena_on(TRAPPER, "Ax.B", **THIN_WALL)
    for square in (arena.x, arena.x + 1):
        with pytest.raises(NotNow, match="beside you"):
            arena.use("attack.a", square=square)
    assert arena.use("attack.a").walk("B", arena.x).lost() == 0


def test_thordain_arcs_to_the_targets_neighbours_as_its_preview_says():
    arena = arena_on(knowing("thordain"), "A..BD.", "....CG")
    caught = arena.plan("A", "spell.thordain", "B").area().caught
    assert hurt(arena.use("spell.thordain", "B")) == set(caught) == {"B", "C"}
    assert arena.lost("C") == 50


def test_c4_goes_through_walls_and_cant_be_unplugged_through_one():
    arena = arena_on(quester(gear={"g": {"item": "c-4"}}), "AC#D", ".###", "B...", **THIN_WALL)
    caught = arena.plan("A", "item.g", "B").area().caught
    assert hurt(arena.use("item.g", "B", defence="unplug")) == set(caught) == {"A", "B", "C", "D"}
    assert arena.lost("C") == 750


def test_curaga_and_smokebombs_reach_only_allies_in_sight():
    arena = arena_on(knowing("curaga"), "E#A.D.B").change("D", play={"hp": 1}).change("E", play={"hp": 1})
    assert set(arena.plan("A", "spell.curaga", "A").area().caught) == {"A", "D"}
    assert hurt(arena.use("spell.curaga", "A")) == {"E"}
    arena = arena_on(quester(gear={"g": {"item": "smokebomb", "quantity": 3}}), "E#A.D.B")
    assert set(arena.plan("A", "item.g", cover="side").area().caught) == {"A", "D"}
    assert [name for name in arena.use("item.g", cover="side").state.units if arena.has_fled(name)] == ["A", "D"]
