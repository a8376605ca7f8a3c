import pytest

from tests.rules.soluna.players import player, share
from tests.rules.soluna.questions import CATALOG


def test_a_task_takes_its_circumstances():
    climber, how = player(skills={"athletics": 2}), {"aim": "plain-rope", "with-double-speed": "true"}
    assert climber.offer("task.climb", **how).odds.chance == share(3, lambda faces: sum(faces) > 7 + 4)
    assert climber.do("task.climb", 1, 1, 1, **how).lines[-2:] == ["You fall.", "Prone."]


def test_a_watched_theft_must_beat_both_the_challenge_and_the_watcher():
    odds = player(skills={"stealth": 1, "deft": 1}).offer("task.steal", opposing_base=2).odds
    assert odds.chance == share(4, lambda faces: sum(faces[:2]) + 2 > max(10, sum(faces[2:])))


@pytest.mark.parametrize("task", CATALOG.tasks)
def test_every_task_rolls_alone_and_at_a_target(task):
    for target in (None, player()):
        assert player().do(f"task.{task}", target=target, source=lambda sides: 4).rolls[0].faces == [4]
    # A great bonus beats anything in the book, and a great penalty nothing.
    rolls = CATALOG.tasks[task].rolls
    for bonus in (1000, -1000):
        who = player(modifiers={"m": {"target": rolls, "bonus": bonus}})
        assert who.do(f"task.{task}", target=player(), source=lambda sides: 4).success == (bonus > 0)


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


@pytest.mark.parametrize(
    ("faces", "health", "statuses"),
    [((1, 1, 1, 1), 1, {"prone": None}), ((5, 5, 5, 5), 9, {"prone": None}), ((6, 6, 6, 6), 10, {})],
)
def test_a_fall_leaves_you_prone_unless_you_beat_20(faces, health, statuses):
    faller = player(skills={"acrobatics": 3})
    faller.do("task.soften-a-fall", *faces, height=20)
    assert (faller.pools["health"], faller.statuses) == (health, statuses)


def test_taking_time_needs_no_roll_unless_the_weather_is_against_you():
    slowly = {"with-taking-time": "true", "adjustment": 15}
    assert player().offer("task.look", **slowly).odds.chance == 1
    assert player().do("task.look", **slowly).success
    assert (
        "No amount of time"
        in player().offer("task.look", **slowly, **{"or-clear-weather": "harsh-weather"}).unavailable
    )
