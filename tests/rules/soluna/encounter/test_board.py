"""Soluna on a board. `A` has the turn, `D` is its ally, and the other letters are foes."""

from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from rules.space.squares import square_name
from tests.rules.fighting import Fight
from tests.rules.soluna.skirmishes import LIMITED, expert, hero, piece, until_turn_of
from tests.rules.space.boards import drawn


def fight_on(*rows, house_rules=LIMITED, **heroes):
    """A small letter only marks a square, which is in `fight.at`."""
    board, at = drawn(*rows)
    names = sorted(name for name in at if name.isupper())
    party, foes = ({n: heroes.get(n, hero()) for n in names if (n in "AD") == ours} for ours in (True, False))
    fight = Fight("soluna", party, foes, house_rules, board=board).start(*names).place(**{n: at[n] for n in names})
    for unit in fight.state.units.values():
        unit.auto_defend = True
    fight.at = at
    return fight


def where(fight, *names):
    return " ".join(square_name(fight.position(name)) for name in names)


def nimble(*gear):
    """Moves 3 spaces, and can't fail at Acrobatics or a maneuver."""
    bonuses = {"a": {"target": "acrobatics", "bonus": 30}, "c": {"target": "combat", "bonus": 30}}
    return hero(*gear, modifiers=bonuses | {"d": {"target": "dexterity", "base": 2}})


def test_a_foe_in_another_row_is_in_nobodys_way():
    fight = fight_on("A.B", "x..")
    fight.move("A", fight.at["x"])
    assert where(fight, "A") == "A2"


def test_a_move_of_1_can_still_step_onto_rough_ground():
    fight = fight_on("A~.B")
    fight.move("A", 2)
    assert where(fight, "A") == "B1"


@pytest.mark.parametrize(
    ("column", "end"), [("AO.x", "A4"), ("AC.x", "A4"), ("A.#x", "A2"), ("A..Ox", "A3"), ("A..Cx", "A3")]
)
def test_a_jump_of_15_feet_clears_pits_and_bodies_but_no_wall(column, end):
    fight = fight_on(*column, "B", A=nimble())
    report = fight.do("A", "task.long-jump", aim="15-feet", toward=fight.at["x"])
    assert report.lines[-1].endswith(f", to {end}.")
    assert where(fight, "A") == end


def test_a_jump_with_no_square_chosen_heads_for_the_nearest_foe():
    fight = fight_on("A...", "....", "....", "...B", A=nimble())
    fight.do("A", "task.long-jump", aim="10-feet")
    assert where(fight, "A") == "C3"


def test_a_space_off_the_board_is_refused():
    with pytest.raises(NotNow, match="no such space"):
        fight_on("A.B").do("A", "task.long-jump", toward=9)


@pytest.mark.parametrize(("aim", "end"), [("enemy-square", "D1"), ("enemy-range", "A1")])
def test_only_a_tumble_through_their_square_passes_a_foe(aim, end):
    fight = fight_on("AB.x", A=nimble())
    fight.do("A", "task.tumble", aim=aim, toward=fight.at["x"])
    assert where(fight, "A") == end


def test_a_tumble_goes_round_a_wall():
    fight = fight_on("A#x", "...", "..B", A=nimble())
    fight.do("A", "task.tumble", aim="enemy-range", toward=fight.at["x"])
    assert where(fight, "A") == "C1"


def test_a_check_keeps_a_full_move_over_rough_ground():
    fight = fight_on("A~~~.B", A=nimble())
    fight.do("A", "task.rough-ground")
    assert where(fight, "A") == "D1"


def test_a_tackle_runs_up_and_drives_straight_on():
    fight = fight_on("A....", ".....", "..B..", ".....", ".....", A=nimble())
    report = fight.do("A", "task.tackle", "B", aim="back-2-spaces")
    assert (where(fight, "A", "B"), report.lines[-1]) == ("B2 E5", "They are driven back 2 spaces.")


def test_a_tackle_needs_a_way_to_run():
    with pytest.raises(NotNow, match="no way to run"):
        fight_on("AOB", A=nimble()).do("A", "task.tackle", "B")


def test_a_tackle_into_another_floors_both_in_their_own_squares():
    fight = fight_on(*"AB.C", A=nimble())
    fight.do("A", "task.tackle", "B", aim="back-2-spaces")
    assert (where(fight, "B", "C"), [*fight.statuses("B"), *fight.statuses("C")]) == ("A3 A4", ["prone", "prone"])


def test_a_wall_stops_a_tackle_and_shields_whoever_is_beyond():
    fight = fight_on(*"AB#C", A=nimble())
    fight.do("A", "task.tackle", "B", aim="back-2-spaces")
    assert (where(fight, "B"), fight.statuses("C")) == ("A2", {})


def test_a_pit_is_a_fall_whose_height_the_gm_gives():
    fight = fight_on(*"ABO.", A=nimble())
    fight.do("A", "task.tackle", "B", aim="back-2-spaces")
    fight.judge("20", faces=[1])
    # A total of 1 ignores none of the 20 feet, and each 2 feet deal 1.
    assert (where(fight, "B"), fight.health("B"), [*fight.statuses("B")]) == ("A3", 90, ["prone"])


def test_a_flier_doesnt_fall():
    fight = fight_on(*"ABO.", A=nimble(), B=hero(flies=True))
    fight.do("A", "task.tackle", "B")
    assert (where(fight, "B"), fight.state.judgements, fight.statuses("B")) == ("A3", [], {})


def test_a_flier_moves_over_a_pit():
    fight = fight_on("AOxB", house_rules=None, A=hero(flies=True))
    fight.move("A", fight.at["x"])
    assert where(fight, "A") == "C1"


def holding(*rows):
    fight = fight_on(*rows, A=nimble())
    fight.do("A", "task.grapple", "B")
    until_turn_of(fight, "A").do("A", "task.grapple", "B")
    return fight


def test_a_captive_is_moved_to_any_square_beside_them_and_stays_held():
    fight = holding("A.", "Bx")
    assert fight.do("A", "grapple.move", space=fight.at["x"]).result == "B is moved to B2"
    assert (where(fight, "A"), [*fight.statuses("B")]) == ("B1", ["grappled"])


@pytest.mark.parametrize("behind", "#CO")
def test_a_captive_is_moved_only_onto_free_floor(behind):
    with pytest.raises(NotNow, match="no room"):
        holding("A", "B", behind).do("A", "grapple.move")


def test_a_captive_is_thrown_only_to_a_square_beside_them():
    fight = holding("A..", "BOx")
    with pytest.raises(NotNow, match="beside your captive"):
        fight.do("A", "grapple.throw", space=fight.at["x"])
    fight.do("A", "grapple.throw", space=fight.at["x"] - 1)
    assert (where(fight, "B"), [each.key for each in fight.state.judgements]) == ("B2", ["fall"])


def test_a_dropped_weapon_is_picked_up_from_the_next_row():
    fight = fight_on("A.", "B.", "x.", A=nimble(), B=hero(piece("melee-weapon")))
    assert fight.do("A", "task.disarm", "B").lines[-1].endswith("falls to the ground at A2.")
    until_turn_of(fight, "B").move("B", fight.at["x"])
    assert "A2" in fight.plan("B", "pick-up.g1").action.description
    fight.do("B", "pick-up.g1")
    assert fight.battle["B"].character.gear["g1"].equipped


@pytest.mark.parametrize(("row", "penalty"), [("A..B", 0), ("A.+B", 2)])
def test_cover_takes_2_off_a_shot_in_the_odds_and_the_roll(row, penalty):
    fight, faces = fight_on(row, A=hero(piece("bow"))), range(1, 7)
    hits = sum(first + second - penalty > theirs for first in faces for second in faces for theirs in faces)
    assert fight.plan("A", "attack.g1", "B").odds("B").chance == Fraction(hits, 216)
    fight.do("A", "attack.g1", "B", faces=(4, 4, 3))
    assert fight.health("B") == 100 - (8 - penalty - 3)


def test_cover_hides_you_only_from_those_whom_it_faces():
    fight = fight_on("A+.B", "....", "C...", A=expert("stealth", 10))
    fight.do("A", "task.sneak", "B", "C")
    assert [each.other for each in fight.battle["A"].character.play.statuses.values()] == ["B"]


def test_a_confused_attack_doesnt_go_through_a_wall():
    fight = fight_on("D#A..B", A=hero(piece("bow"), statuses=["confused"]))
    fight.do("A", "attack.g1", "B", faces=(5, 1))
    assert (fight.health("D"), fight.health("B")) == (100, 96)
