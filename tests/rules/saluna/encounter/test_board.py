"""Saluna on a board. `A` has the turn, `D` and `E` are its allies, and the other letters are foes."""

from fractions import Fraction

import pytest

from rules.battle.movement import destinations
from rules.play.playbook import NotNow
from rules.space.squares import square_name
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, lost, mage, mind_roll, turn_to
from tests.rules.space.boards import drawn

ARCHER = block("bow", "arrow-quiver", speed=2)
DRAGON = block(traits=["elemental-breath"], breath="fire")
BASHER = block("buckler-shield", abilities=["shield-bash"])
JUMPER = block(abilities=["jump-strike"], speed=3)


def fight_on(*rows, **blocks):
    """A small letter only marks a square, which is in `fight.at`."""
    board, at = drawn(*rows)
    names = sorted(name for name in at if name.isupper())
    party, foes = ({n: blocks.get(n, block()) for n in names if (n in "ADE") == ours} for ours in (True, False))
    fight = Fight("saluna", party, foes, board=board).start(*names).place(**{name: at[name] for name in names})
    for unit in fight.state.units.values():
        unit.auto_defend = True
    fight.at = at
    return fight


def where(fight, name):
    return square_name(fight.position(name))


def hurt(fight):
    return {name for name in fight.state.units if lost(fight, name)}


def having(fight, status):
    return {name for name in fight.state.units if status in fight.statuses(name)}


def breathing(*rows):
    fight = fight_on(*rows, A=DRAGON)
    fight.do("A", "ready.elemental-breath")
    return turn_to(fight)


def test_a_breath_is_a_cone_that_catches_friends_and_stops_at_walls():
    fight = breathing("...C.", "E.D..", "AB..F", "..#..", "...G.")
    area = fight.plan("A", "breath", "B").area()
    assert {"B2", "B3", "B4", "C1", "D1", "D3"} <= set(map(square_name, area.squares))
    assert not {"A2", "A3", "B1", "C4", "E3"} & set(map(square_name, area.squares))
    fight.do("A", "breath", "B", faces=[4] * 3)
    assert set(area.caught) == hurt(fight) == {"B", "C", "D"}
    assert lost(fight, "B", "C", "D") == (4, 4, 4)


def test_a_second_target_must_be_in_the_cone():
    plan = breathing("C..", "...", "A.B").plan("A", "breath", "B", "C")
    assert plan.why_not_at("C") == "Outside the cone."


@pytest.mark.parametrize(("top", "breathes"), [("....", True), ("...D", False)])
def test_an_automatic_breath_spares_friends(top, breathes):
    fight = breathing(top, "....", "A.BC")
    assert ("Elemental Breath" in fight.autoplay("A")) == breathes
    assert "D" not in hurt(fight)


def test_a_flash_blinds_all_who_see_it_but_its_thrower():
    fight = fight_on("A..C", "D.#.", ".B..", "...F", "....", ".G..", A=block("flash-bomb"))
    plan = fight.plan("A", "item.g1", "B")
    assert "wall" in plan.with_target("C").why_not_at("C")
    caught = plan.area().caught
    fight.do("A", "item.g1", "B")
    assert set(caught) == having(fight, "blind") == {"B", "D", "F"}


def test_a_spell_for_a_side_reaches_those_in_range_and_in_sight():
    fight = fight_on("B.A#C", ".....", "D.F..", "..G..", A=mage(mind=4, black=3, casting_range=2))
    caught = fight.plan("A", "spell.poisona", "B").area().caught
    fight.do("A", "spell.poisona", "B", faces=mind_roll(16))
    assert set(caught) == having(fight, "poison") == {"B", "F"}


def test_mummer_forgoes_range_but_not_sight():
    fight = fight_on("C#AB....F", A=mage(black=1, also=["mummer"]))
    fight.do("A", "ability.mummer", faces=(2, 2, 2))
    caught = fight.plan("A", "spell.fire", "B").area().caught
    fight.do("A", "spell.fire", "B")
    assert set(caught) == hurt(fight) == {"B", "F"}


def test_a_song_stops_at_a_wall():
    fight = fight_on("E#A...DB", A=block(abilities=["rondelle"]))
    assert set(fight.plan("A", "ability.rondelle", "D").area().caught) == {"A", "D"}
    fight.do("A", "ability.rondelle", "D")
    assert {name for name in "ABDE" if fight.statuses(name)} == {"A", "D"}


def test_steel_fire_bursts_on_the_targets_allies_all_round():
    fight = fight_on(".DC.", "AB.F", "G...", A=block("dagger", steel="fire"))
    caught = fight.plan("A", "attack", "B").area().caught
    fight.do("A", "attack", "B", faces=(5, 5, 1))
    assert set(caught) == hurt(fight) == {"B", "C", "G"}


@pytest.mark.parametrize(("row", "bonus"), [("A..B", 0), ("A.+B", 2)])
def test_cover_adds_2_to_the_defence_in_the_odds_and_the_roll(row, bonus):
    fight = fight_on(row, A=ARCHER)
    dice = fight.battle["A"].sheet["power"]
    assert dice == 2
    faces = range(1, 7)
    hits = sum(first + second > theirs + bonus for first in faces for second in faces for theirs in faces)
    assert fight.plan("A", "attack", "B").odds("B").chance == Fraction(hits, 216)
    fight.do("A", "attack", "B", faces=(4, 4, 3))
    assert lost(fight, "B") == 8 - 3 - bonus


@pytest.mark.parametrize("rows", [("A.+B",), ("A..", ".C.", "..B")])
def test_eagle_eye_shot_needs_no_gm_past_cover_or_a_body(rows):
    assert fight_on(*rows, A=ARCHER).do("A", "attack.eagle-eye-shot", "B", faces=(3, 4)).total == 7


def test_someone_off_the_line_of_a_shot_hides_nobody():
    assert fight_on("A.C", "...", "B..", A=ARCHER).plan("A", "attack.eagle-eye-shot", "B").questions()


@pytest.mark.parametrize(("second", "allowed"), [("C", True), ("F", False), ("G", False)])
def test_stab_through_follows_the_thrust(second, allowed):
    plan = fight_on("A..", ".BF", "G.C", A=block("spear")).plan("A", "attack.stab-through", "B", second)
    assert (not plan.why_not_at(second)) == allowed


def test_a_jump_clears_a_pit_and_lands_where_it_is_told():
    fight = fight_on("AO.B.", "...xy", A=JUMPER)
    with pytest.raises(NotNow, match="within your Speed"):
        fight.do("A", "attack.jump-strike", "B", landing=fight.at["y"])
    report = fight.do("A", "attack.jump-strike", "B", faces=(1, 5), landing=fight.at["x"])
    assert "A lands beside them, at D2." in report.lines


def test_a_jump_takes_the_nearest_free_square_and_needs_one():
    fight = fight_on("A.CB", "....", A=JUMPER)
    fight.do("A", "attack.jump-strike", "B", faces=(1, 5))
    assert where(fight, "A") == "C2"
    assert "no room" in fight_on("A.OB", A=JUMPER).plan("A", "attack.jump-strike", "B").why_not_at("B")


@pytest.mark.parametrize(
    ("behind", "statuses", "square", "fall"),
    [
        (".", [], "A1", 0),
        ("#", [], "A2", 0),
        ("D", [], "A2", 0),
        ("O", [], "A1", 10),
        ("O", ["float"], "A1", 0),
        ("O", ["stoneskin"], "A1", 0),
    ],
)
def test_a_bash_pushes_into_what_lies_behind(behind, statuses, square, fall):
    fight = fight_on(behind, "A", "B", A=block(statuses=statuses), B=BASHER)
    fight.do("A", "attack", "B", faces=(1, 2, 2))
    assert (where(fight, "A"), lost(fight, "A")) == (square, (0 if "stoneskin" in statuses else 3) + fall)


def test_caltrops_lie_in_a_line_from_the_chosen_square_up_to_a_wall():
    fight = fight_on("A..B", ".x..", "....", "...#", A=block("caltrops"))
    assert fight.do("A", "item.g1", space=fight.at["x"], spaces=3).result == "Strewn at B2 and C3"


def test_a_mine_cant_be_laid_far_off_or_in_a_wall():
    fight = fight_on("A#B", "..x", A=block("miner", "grenade"))
    with pytest.raises(NotNow, match="beside it"):
        fight.do("A", "item.g1", space=fight.at["x"])
    with pytest.raises(NotNow, match="no open floor"):
        fight.do("A", "item.g1")


@pytest.mark.parametrize(("row", "damage"), [("#B#", 3), ("#.B", 0)])
def test_only_a_path_over_caltrops_sets_them_off(row, damage):
    fight = fight_on(row, "Ac.", "#xy", A=block("caltrops"), B=block(speed=2))
    fight.do("A", "item.g1", space=fight.at["c"])
    turn_to(fight, "B").faces[:] = [3]
    fight.move("B", fight.at["x" if damage else "y"])
    assert lost(fight, "B") == damage


def test_speed_1_can_still_step_onto_rough_ground():
    fight = fight_on("A~.B")
    assert destinations(fight.battle, "A") == {2: 1}
    fight.autoplay("A")
    assert where(fight, "A") == "B1"


@pytest.mark.parametrize(("statuses", "places", "end"), [([], {2}, "A1"), (["float"], {2, 4}, "D1")])
def test_float_passes_over_rough_ground_and_pits(statuses, places, end):
    fight = fight_on("A~O.B", A=block(speed=3, statuses=statuses))
    assert set(destinations(fight.battle, "A")) == places
    fight.autoplay("A")
    assert where(fight, "A") == end


def test_the_berserk_go_for_the_nearest_whom_they_see():
    fight = fight_on("C#A..B", A=block("bow", "arrow-quiver", statuses=["berserk"]))
    assert not fight.plan("A", "attack", "B").why_not_at("B")


def test_a_trained_creature_joins_its_trainers_team():
    fight = fight_on("AB.C", B=block(abilities=["train"], mind=2))
    fight.state.units["B"].team, fight.state.units["C"].team = "Cult", "Wolves"
    turn_to(fight, "B").do("B", "ability.train", "C", faces=(5, 5))
    assert (fight.state.units["C"].side, fight.state.units["C"].team) == ("foes", "Cult")
