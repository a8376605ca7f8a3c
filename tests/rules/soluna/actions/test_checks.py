"""Checks, opposed rolls, tasks, abilities and the health die, as actions."""

from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.soluna.players import actions, player, share
from tests.rules.soluna.questions import CATALOG

NIMBLE = {"m1": {"source": "Nimble", "target": "dexterity", "bonus": 1}}


@pytest.mark.parametrize("challenge", [0, 4, 10, 18, 19])
def test_a_check_must_beat_the_challenge(challenge):
    odds = player(skills={"deft": 2}, modifiers=NIMBLE).offer("check.deft", challenge=challenge).odds
    assert odds.chance == share(3, lambda faces: sum(faces) + 1 > challenge)


@pytest.mark.parametrize(
    ("faces", "ties_succeed", "result"),
    [
        ((3, 3), False, "Success with 6"),
        ((2, 3), False, "Failure with 5"),
        ((2, 3), True, "Success with 5"),
        ((1, 1), False, "Extreme failure with 2"),
    ],
)
def test_a_check_says_how_it_went(faces, ties_succeed, result):
    thinker = player(origin={"mind": 2}, house_rules={"ties_succeed": ties_succeed})
    assert thinker.do("check.mind", *faces, challenge=5).result == result


def test_a_pool_too_large_for_exact_odds_still_rolls():
    giant = player(origin={"strength": 31})
    assert giant.offer("check.strength").odds is None
    assert giant.do("check.strength", source=lambda sides: 2).total == 62


def test_an_opposed_roll_must_beat_the_other_total():
    sneak = player(skills={"stealth": 1}, modifiers=NIMBLE)
    odds = sneak.offer("opposed.stealth", opposing_base=3, opposing_bonus=-2).odds
    assert odds.chance == share(5, lambda faces: sum(faces[:2]) + 1 > sum(faces[2:]) - 2)
    assert sneak.do("opposed.stealth", 3, 3, 6, opposing_base=1).success
    assert not sneak.do("opposed.stealth", 3, 2, 6, opposing_base=1).success


@pytest.mark.parametrize("action", ["opposed.stealth", "task.sneak"])
def test_a_target_opposes_stealth_with_their_own_perception(action):
    guard = player(skills={"perception": 2}, modifiers={"m1": {"target": "mind", "bonus": 2}})
    assert player().do(action, 6, 1, 1, 1, target=guard, opposing_base=0).success
    assert not player().do(action, 5, 1, 1, 1, target=guard, opposing_base=0).success


def test_a_task_takes_its_circumstances():
    climber, how = player(skills={"athletics": 2}), {"aim": "plain-rope", "with-double-speed": "true"}
    assert climber.offer("task.climb", **how).odds.chance == share(3, lambda faces: sum(faces) > 7 + 4)
    assert climber.do("task.climb", 1, 1, 1, **how).lines[-1] == "You fall."


def test_a_watched_theft_must_beat_both_the_challenge_and_the_watcher():
    odds = player(skills={"stealth": 1, "deft": 1}).offer("task.steal", opposing_base=2).odds
    assert odds.chance == share(4, lambda faces: sum(faces[:2]) + 2 > max(10, sum(faces[2:])))


@pytest.mark.parametrize("task", CATALOG.tasks)
def test_every_task_rolls_alone_and_at_a_target(task):
    for target in (None, player()):
        assert player().do(f"task.{task}", target=target, source=lambda sides: 4).success is not None


@pytest.mark.parametrize(
    ("action", "answers", "status"),
    [("trip", {}, "prone"), ("grapple", {}, "grappled"), ("tackle", {"aim": "knock-down"}, "prone")],
)
def test_a_maneuver_that_succeeds_puts_its_status_on_the_target(action, answers, status):
    brawler, foe = player(skills={"combat": 1}), player()
    brawler.do(f"task.{action}", 2, 3, target=foe, **answers)
    assert foe.statuses == {}
    brawler.do(f"task.{action}", 6, 5, target=foe, **answers)
    assert (foe.statuses, brawler.statuses) == ({status: None}, {})


def test_beating_the_grapplers_roll_frees_you():
    held = player(origin={"strength": 2}, play={"statuses": {"s1": {"status": "grappled"}}})
    held.do("task.wrench-free", 4, 5, **{"with-grapplers-roll": 9})
    assert "grappled" in held.statuses
    held.do("task.wrench-free", 5, 5, **{"with-grapplers-roll": 9})
    assert held.statuses == {}


@pytest.mark.parametrize(("faces", "statuses"), [((4, 4), {"drowning": None}), ((4, 5), {})])
def test_failing_to_hold_your_breath_starts_you_drowning(faces, statuses):
    diver = player(skills={"athletics": 1})
    diver.do("task.hold-breath", *faces)
    assert diver.statuses == statuses


@pytest.mark.parametrize(("before", "face", "after"), [(36, 6, 38), (36, 5, 36), (99, 6, 100), (120, 6, 120)])
def test_a_successful_use_earns_2_mastery_exp_up_to_100(before, face, after):
    tinker = player(abilities={"a1": {"name": "Jury-rig", "exp": before, "rolls": "technical"}})
    tinker.do("ability.a1", face, challenge=5)
    assert tinker.character.build.abilities["a1"].exp == after


def test_fifty_uses_master_an_ability_that_the_table_judges():
    learner = player(abilities={"a1": {"name": "Focus"}})
    for _ in range(50):
        assert learner.sheet["abilities_mastered"] == 0
        learner.do("ability.a1")
    assert learner.sheet["abilities_mastered"] == 1


@pytest.mark.parametrize(
    ("build", "sides"), [({"race": "Ryth"}, 20), ({"race": "vaara elf"}, 10), ({"race": "Ryth", "health_die": 4}, 4)]
)
def test_a_level_rolls_the_given_die_or_else_the_races(build, sides):
    hero = player(exp=100, **build)
    assert hero.offer("level-up.next").odds.mean == Fraction(sides + 1, 2)
    with pytest.raises(Malformed):
        hero.do("level-up.next", sides + 1)
    hero.do("level-up.next", source=lambda sides: sides)
    assert (hero.pools["health"], "level-up.next" in actions(hero)) == (10 + sides, False)


def test_rolling_every_level_leaves_those_already_rolled():
    hero = player(exp=300, race="Vaara", advances={"3": {"health": 9}, "4": {"perimeter": "mind"}})
    hero.do("level-up.all", 2, 5)
    assert (hero.sheet["health"], hero.sheet["mind_dice"]) == (10 + 2 + 9 + 5, 2)


def test_no_die_is_invented_for_another_race():
    with pytest.raises(NotNow, match="health die isn't known"):
        player(exp=100, race="Human").do("level-up.next")
