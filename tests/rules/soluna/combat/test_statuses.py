import pytest

from rules.play.playbook import NotNow
from tests.rules.soluna.players import player


def hurt(damage, gear=None, play=None, **options):
    patient = player(gear, play, origin={"health": 30, "toughness": 3}, **options)
    patient.take(damage)
    return patient


@pytest.mark.parametrize(("damage", "statuses"), [(30, {}), (31, {"dying": None})])
def test_at_0_you_are_down_and_past_it_dying(damage, statuses):
    fallen = hurt(damage)
    assert (fallen.pools["health"], fallen.statuses) == (0, statuses)
    with pytest.raises(NotNow, match="down"):
        fallen.do("check.strength", 6)


@pytest.mark.parametrize(("damage", "health"), [(10, 23), (1, 30), (30, 3), (31, 0)])
def test_rest_heals_your_toughness_unless_you_are_dying(damage, health):
    sleeper = hurt(damage)
    sleeper.do("clock.rest")
    assert sleeper.pools["health"] == health


def test_first_aid_stabilises_without_healing():
    fallen = hurt(40)
    player().do("task.treat", 5, target=fallen, aim="first-aid")
    assert "dying" in fallen.statuses
    player().do("task.treat", 6, target=fallen, aim="first-aid")
    assert (fallen.pools["health"], fallen.statuses) == (0, {})


def test_care_doubles_one_rest_and_mends_a_point_of_perimeter_damage():
    patient = hurt(20, play={"statuses": {"s1": {"status": "perimeter-damage", "choice": "toughness", "levels": 2}}})
    assert (patient.sheet["toughness_dice"], patient.sheet.problems) == (1, [])
    player(skills={"aid": 1}).do("task.treat", 4, 4, target=patient, aim="care")
    patient.do("clock.rest")
    assert (patient.pools["health"], patient.sheet["toughness_dice"]) == (10 + 2 * 1, 2)
    patient.do("clock.rest")
    assert (patient.pools["health"], patient.sheet["toughness_dice"]) == (12 + 2, 2)


def test_a_status_counts_its_rounds_down():
    victim = player(play={"statuses": {"s1": {"status": "poisoned", "rounds": 2}}})
    victim.do("clock.round")
    assert victim.statuses == {"poisoned": 1}
    victim.do("clock.round")
    assert victim.statuses == {}


@pytest.mark.parametrize("status", ["dying", "in-care", "frozen", "poisoned"])
def test_a_status_with_no_rounds_left_does_nothing(status):
    sleeper = hurt(10, play={"statuses": {"s1": {"status": status, "rounds": 0}}})
    sleeper.do("check.mind", 3)
    sleeper.do("clock.rest")
    assert sleeper.pools["health"] == 23


def test_a_spent_dying_does_not_keep_off_a_new_one():
    assert hurt(31, play={"statuses": {"s1": {"status": "dying", "rounds": 0}}}).statuses == {"dying": None}


def test_poison_bites_as_a_round_passes_on_the_play_tab():
    victim = hurt(10, play={"statuses": {"s1": {"status": "poisoned"}}})
    victim.do("clock.round")
    assert victim.pools["health"] == 15


@pytest.mark.parametrize(("minutes", "statuses"), [(10, {}), (11, {"fatigued": None})])
def test_going_past_your_stamina_fatigues_until_a_rest(minutes, statuses):
    runner = player()
    runner.do("exert", minutes=minutes)
    assert runner.statuses == statuses
    runner.do("clock.rest")
    assert runner.statuses == {}
