"""A turn's limits, getting about, falling and fleeing."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.soluna.skirmishes import expert, hero, is_allowed, piece, skirmish, until_turn_of


@pytest.mark.parametrize("limited", [True, False, None])
def test_a_turn_has_one_main_action_and_one_move_only_once_a_gm_says_so(limited):
    fight = skirmish(house_rules={} if limited is None else {"limited_turns": limited})
    fight.do("Ann", "task.trip", "Bob")
    fight.move("Ann", 2)
    fight.do("Ann", "check.mind")
    assert [is_allowed(fight.do, "Ann", "brawl", "Bob"), is_allowed(fight.move, "Ann", 1)] == [not limited] * 2


def test_a_turn_that_began_before_acts_were_counted_goes_on():
    fight = skirmish()
    fight.state.units["Ann"].acts = {}
    assert fight.do("Ann", "task.trip", "Bob", faces=[6]).success


def test_a_tackle_cannot_run_past_another_foe():
    fight = skirmish(hero(origin={"dexterity": 4}), foe=hero()).place(Dan=7)
    with pytest.raises(NotNow, match="Bob is in the way"):
        fight.do("Ann", "task.tackle", "Dan")


@pytest.mark.parametrize(("statuses", "falls"), [([], False), (["frozen"], True), (["bound"], True)])
def test_the_helpless_get_no_roll_to_keep_their_footing(statuses, falls):
    fight = skirmish(bob=hero(statuses=["balancing", *statuses]))
    fight.do("Ann", "brawl", "Bob", faces=[1, 6, 6])
    assert ("prone" in fight.statuses("Bob")) == falls


def test_only_a_tumble_passes_a_foe():
    ann = expert("acrobatics", 20, origin={"dexterity": 3})
    with pytest.raises(NotNow, match="Bob is in the way"):
        skirmish(ann).move("Ann", 5)
    for aim, position in (("enemy-range", 4), ("enemy-square", 6)):
        fight = skirmish(ann)
        fight.do("Ann", "task.tumble", aim=aim)
        assert fight.position("Ann") == position


@pytest.mark.parametrize(
    ("answers", "position"),
    [({"aim": "15-feet"}, 6), ({"aim": "farther", "with-farther": 2}, 9), ({"aim": "5-feet", "way": "away"}, 2)],
)
def test_a_jump_covers_its_distance(answers, position):
    fight = skirmish(expert("acrobatics", 30))
    fight.do("Ann", "task.long-jump", **answers)
    assert fight.position("Ann") == position


def test_the_prone_can_roll_away_but_not_jump():
    fight = skirmish(hero(statuses=["prone"]))
    assert not is_allowed(fight.do, "Ann", "task.long-jump")
    fight.do("Ann", "task.tumble", faces=[6], aim="roll-away", way="away")
    assert (fight.position("Ann"), fight.statuses("Ann")) == (2, {"prone": None})


def falling(ann=None):
    fight = skirmish(ann)
    fight.do("Ann", "task.long-jump", faces=[2], aim="farther")
    return fight


@pytest.mark.parametrize(("die", "health", "statuses"), [(5, 100 - 6, {"prone": None}), (6, 100 - 5, {})])
def test_the_gm_gives_a_falls_height_and_acrobatics_softens_it(die, health, statuses):
    """A total of 20 beats the 19 for ignoring 18 feet, and 21 also lands on its feet."""
    fight = falling(expert("acrobatics", 15))
    assert fight.statuses("Ann") == {"prone": None}
    fight.judge("30", faces=[die])
    assert (fight.health("Ann"), fight.statuses("Ann")) == (health, statuses)


def test_a_ledge_can_be_grabbed_once():
    fight = falling()
    fight.judge("1-foot-ledge", faces=[4])
    assert (fight.statuses("Ann"), fight.state.judgements) == ({}, [])
    fight = falling()
    fight.judge("1-foot-ledge", faces=[3])
    assert [value for value, _ in fight.state.judgements[0].choices if "ledge" in value] == []


def test_a_failed_dive_takes_the_whole_fall_less_armor():
    fight = skirmish(hero(piece("helmet", "negates-2-damage")))
    fight.do("Ann", "task.dive", faces=[6], **{"with-higher-dive": 2})
    assert fight.health("Ann") == 100 - (15 - 2)


@pytest.mark.parametrize(("die", "statuses"), [(6, {"climbing": None}), (5, {"prone": None})])
def test_a_climber_who_is_hurt_rolls_against_the_same_challenge(die, statuses):
    fight = skirmish()
    fight.do("Ann", "task.climb", faces=[6], aim="large-ledges")
    until_turn_of(fight, "Bob").do("Bob", "brawl", "Ann", faces=[5, 1, die])
    assert fight.statuses("Ann") == statuses


def test_a_crossing_can_be_upset_only_until_the_next_turn():
    fight = skirmish(apart=4)
    fight.do("Ann", "task.balance", faces=[6], aim="1-foot-wide")
    assert (fight.position("Ann"), until_turn_of(fight, "Bob").statuses("Ann")) == (4, {"balancing": 1})
    assert until_turn_of(fight, "Ann").statuses("Ann") == {}


def test_acting_underwater_halves_your_breath_and_each_roll_is_harder():
    fight = skirmish(expert("athletics", 3, statuses=["underwater"]))
    fight.do("Ann", "brawl", "Bob")
    drowning = []
    for _ in range(3):
        fight.faces[:] = [6]
        drowning.append("drowning" in until_turn_of(fight, "Ann").statuses("Ann"))
    assert drowning == [False, False, True]
    fight.do("Ann", "task.swim", faces=[6])
    assert fight.statuses("Ann") == {}


@pytest.mark.parametrize(("apart", "faces", "fled"), [(2, (), True), (1, (4, 3), True), (1, (3, 3), False)])
def test_fleeing_is_opposed_only_by_a_foe_beside_you(apart, faces, fled):
    fight = skirmish(apart=apart)
    fight.do("Ann", "flee", faces=faces)
    assert fight.state.units["Ann"].fled == fled


def test_a_fight_leaves_no_time_to_take():
    with pytest.raises(NotNow, match="no place"):
        skirmish().do("Ann", "task.look", **{"with-taking-time": "true"})
