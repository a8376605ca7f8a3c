"""Capital letters are the party, and small ones its foes. `A` has the turn."""

from fractions import Fraction

import pytest

from rules.space.board import Door
from rules.space.squares import square_name
from tests.rules.fighting import Fight
from tests.rules.space.boards import drawn
from tests.rules.systopia.duels import able, character, lost, move, refusal, under

KNOCKING = move("melee", "high-knockback", "high-knockback")


def fight_on(*rows, board=None, **who):
    """An `x` marks a square, which is `fight.x`."""
    drawing, at = drawn(*rows, **(board or {}))
    mark = at.pop("x", None)
    sides = [{name: who.get(name, character()) for name in at if name.isupper() == ours} for ours in (True, False)]
    fight = Fight("systopia", *sides, board=drawing).start("A").place(**at)
    fight.x = mark
    return fight


def where(fight, name):
    return square_name(fight.position(name))


def hurt(fight):
    return {name for name in fight.state.units if lost(fight, name)}


def test_a_blast_covers_the_squares_around_its_target_and_spares_allies():
    fight = fight_on("A..c..", "...b.e", "..B.d.", A=character(a=move("ranged", "area-effect")))
    area = fight.plan("A", "attack.a", "b").area()
    assert {square_name(each) for each in area.squares} == {column + row for column in "CDE" for row in "123"}
    assert "Outside the blast" in refusal(fight.do, "A", "attack.a", "b", "e")
    fight.do("A", "attack.a", "b", faces=[11, 1, 1])
    assert hurt(fight) == set(area.caught) == {"b", "c", "d"}


def test_a_pseudocube_catches_friends_and_its_thrower_but_nobody_behind_a_wall():
    fight = fight_on("Abc", ".B.", A=character(["pseudocube"]), board={"walls": [[[2, 0], [2, 2]]]})
    caught = fight.plan("A", "item.pseudocube", "b").area().caught
    fight.do("A", "item.pseudocube", "b", faces=[1, 1, 1])
    assert hurt(fight) == set(caught) == {"A", "b", "B"}
    assert lost(fight, "B") == 150 - 5


def test_a_healing_bomb_reaches_a_foe_and_a_fallen_ally():
    down, weak = character(play={"hp": 0}), character(play={"hp": 5})
    fight = fight_on("A..BC", "...bc", A=character(["healing-bomb"]), B=weak, C=down, b=weak, c=down)
    assert set(fight.plan("A", "item.healing-bomb", "B").area().caught) == {"B", "C", "b"}
    fight.do("A", "item.healing-bomb", "B")
    assert [fight.health(name) for name in "BCbc"] == [505, 500, 505, 0]


@pytest.mark.parametrize(("rows", "throws"), [(("A...bc", "......"), True), (("A...bc", "....B."), False)])
def test_an_automatic_turn_throws_a_pseudocube_only_clear_of_its_allies(rows, throws):
    fight = fight_on(*rows, A=character(["pseudocube"]))
    assert ("Pseudocube" in fight.autoplay("A")) == throws


def test_multi_hitter_doesnt_go_through_walls():
    fight = fight_on("c.A#d", "b..#.", A=able("multi-hitter", 1, {"a": move("normal")}))
    caught = fight.plan("A", "attack.a", "b", multi="all").area().caught
    fight.do("A", "attack.a", "b", faces=[8, 8], multi="all")
    assert hurt(fight) == set(caught) == {"b", "c"}


@pytest.mark.parametrize(("row", "least"), [("A...b", 11), ("A..+b", 15)])
def test_cover_is_4_off_the_odds_and_the_roll(row, least):
    """A ranged attack is at +4, and must beat Evasion 14."""
    for die in (least - 1, least):
        fight = fight_on(row, A=character(a=move("ranged")))
        assert fight.plan("A", "attack.a", "b").odds("b").chance == Fraction(21 - least, 20)
        assert fight.do("A", "attack.a", "b", faces=[die]).success == (die == least)


def test_knockback_follows_a_diagonal_and_names_the_square():
    fight = fight_on("A...", ".b..", "....", "....", A=character(a=KNOCKING))
    assert "Knockback: 2 spaces, to D4." in fight.do("A", "attack.a", "b", faces=[8]).lines


@pytest.mark.parametrize(("row", "damage"), [("Ab.#", 34), ("Ab.c", 34), ("AbO.", 34 + 535 // 4)])
def test_walls_and_bodies_stop_knockback_and_a_pit_hurts(row, damage):
    fight = fight_on(row, A=character(a=KNOCKING))
    fight.do("A", "attack.a", "b", faces=[8])
    assert (where(fight, "b"), lost(fight, "b")) == ("C1", damage)


def test_a_flier_doesnt_fall():
    flier = {"block": {"hp": 535, "evasion": 14, "defense": 5, "footing": "air"}}
    fight = fight_on("AbO.", A=character(a=KNOCKING), b=flier)
    fight.do("A", "attack.a", "b", faces=[8])
    assert (where(fight, "b"), lost(fight, "b")) == ("C1", 34)


@pytest.mark.parametrize(("column", "square"), [("...Ab", "A2"), (".#.Ab", "A3"), ("..#Ab", "A5")])
def test_a_back_throw_goes_over_the_throwers_head_if_there_is_room(column, square):
    thrower = character(a=move("normal", "grab"), b=move("normal", "throw-attack", slot="back-throw"))
    fight = fight_on(*column, A=thrower)
    fight.do("A", "attack.a", "b", faces=[8, 10, 10])
    fight.do("A", "attack.b", "b")
    assert where(fight, "b") == square


@pytest.mark.parametrize(
    ("rows", "diagonals", "apart"),
    [(("A..", "...", "..b"), "one", 1), (("A..", "...", "..b"), "two", 1), (("AB..b",), "one", 2)],
)
def test_a_grab_from_afar_holds_only_if_the_drag_arrives(rows, diagonals, apart):
    fight = fight_on(*rows, A=character(a=move("ranged", "grab")), board={"diagonals": diagonals})
    fight.do("A", "attack.a", "b", faces=[15, 20, 1])
    assert fight.state.distance("A", "b") == apart
    assert fight.battle["A"].character.play.notes.holding == ("b" if apart == 1 else None)


def test_a_door_that_closes_ends_a_hold():
    ends = [[1, 0], [1, 1]]
    fight = fight_on("Abx", A=character(a=move("normal", "grab")), board={"doors": {"d": Door(ends=ends, open=True)}})
    fight.do("A", "attack.a", "b", faces=[8, 10, 10])
    assert "has hold of you" in refusal(fight.move, "b", fight.x)
    fight.state.board = fight.state.board.changed(doors={"d": Door(ends=ends)})
    assert refusal(fight.move, "b", fight.x) == ""


@pytest.mark.parametrize(
    ("column", "square"), [("AOb.x", "A4"), ("A.#.x", "A2"), ("A..Ox", "A3"), ("A..bx", "A3"), ("Ax...", "A2")]
)
def test_a_jump_clears_pits_and_bodies_but_not_walls(column, square):
    """A check of 15 to 19 carries 3 spaces."""
    fight = fight_on(*column, "c")
    assert fight.do("A", "jump", to=fight.x, faces=[15]).result.endswith(f"to {square}")


def test_a_jump_doesnt_land_in_the_fog():
    fight = fight_on("A..xb", board={"fog": "by_hand", "revealed": {"0": "11001"}})
    fight.do("A", "jump", to=fight.x, faces=[15])
    assert where(fight, "A") == "B1"


def test_the_frightened_run_round_a_corner_and_never_nearer():
    fight = fight_on("bxA#..", "##.#.#", "##...#", A=character(play=under("fear", rounds=3, source="b")))
    assert "afraid" in refusal(fight.move, "A", fight.x)
    fight.end_turn()
    assert where(fight, "A") == "F1"


def test_berserk_finds_nobody_behind_a_wall():
    fight = fight_on("c#A.b", A=character(play=under("berserk"), a=move("ranged")))
    fight.do("A", "attack.a", "b", faces=[15, 15])
    assert hurt(fight) == {"b"}
