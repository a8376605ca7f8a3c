import pytest

from rules.battle.battlefield import Collision
from rules.space.squares import square_name
from tests.campaigns.arena import OGRE
from tests.rules.fighting import Fight
from tests.rules.space.boards import drawn


def fight_on(*rows, foes="b"):
    """Each letter is an ogre, and `a` has the turn."""
    board, at = drawn(*rows)
    sides = [{name: {"block": OGRE} for name in at if (name in foes) == is_foe} for is_foe in (False, True)]
    fight = Fight("systopia", *sides, board=board).start("a").place(**at)
    for unit in fight.state.units.values():
        unit.auto_defend = True
    return fight


def test_an_automatic_turn_goes_round_a_wall_to_attack():
    fight = fight_on("a#b", ".#.", "...")
    fight.autoplay("a")
    assert square_name(fight.position("a")) == "C2"
    assert fight.health("b") < 100


def test_one_who_is_walled_off_stays_put():
    fight = fight_on("a#b", ".#.")
    assert fight.autoplay("a") == []


def test_in_a_corridor_one_waits_behind_an_ally_and_never_passes_a_foe():
    fight = fight_on("a..cb.")
    fight.autoplay("a")
    assert fight.health("b") == 100
    assert fight.position("a") == 3


def test_a_forecast_on_a_board_is_decided():
    tally = fight_on("a.#..", "..#.b", ".....", "c.O.d", foes="bd").forecast(10)
    assert (tally.fights, tally.undecided) == (10, 0)


@pytest.mark.parametrize(
    ("row", "square", "collision"),
    [
        ("ab.#", "C1", Collision("b", "wall", 2)),
        ("ab.c", "C1", Collision("b", "body", 2, "c")),
        ("abO.", "C1", Collision("b", "pit", 2)),
    ],
)
def test_a_push_reports_what_stopped_it(row, square, collision):
    field = fight_on(row).battle.battlefield()
    assert field.push("b", "a", 3) == 1
    assert (field.where("b"), field.collisions) == (square, [collision])


def test_a_pull_that_ends_against_the_puller_is_no_collision():
    field = fight_on("a...", "....", "...b").battle.battlefield()
    field.pull("b", "a", 9)
    assert (field.distance("a", "b"), field.collisions) == (1, [])


def test_a_reach_doesnt_go_through_a_wall():
    field = fight_on("ca#b").battle.battlefield()
    assert (field.around("a", 3), field.around("a")) == (["c"], ["c", "b"])


def test_a_foe_that_chases_the_party_into_the_fog_stays_revealed():
    fight = fight_on("a" + "." * 40 + "b")
    fight.state.board = fight.state.board.changed(fog="by_hand").with_revealed([1, 42])
    fight.autoplay("b")
    assert 2 < fight.position("b") < 42
    assert fight.state.board.is_revealed(fight.position("b"))
