import pytest

from rules.advancement import battle_exp, level_patch, level_stat, rival_levels


@pytest.mark.parametrize(("exp", "level"), [(-5, 1), (99, 1), (100, 2), (39_900, 400), (10**9, 400)])
def test_a_level_takes_100_exp_up_to_400(exp, level):
    assert level_stat(exp, "Start").value == level


def test_changing_level_keeps_the_progress_toward_the_next():
    assert [level_patch(130, level) for level in (0, 5, 401)] == [None, {"build": {"exp": 430}}, None]


def test_a_foe_is_worth_its_level_less_your_own_and_never_less_than_nothing():
    assert (battle_exp(1, [3, 3, 3]), battle_exp(4, [1, 5])) == (6, 1)


def test_a_rival_gains_the_levels_that_the_party_did():
    assert list(rival_levels(2, 150, 420)) == [3, 4, 5]
    assert list(rival_levels(399, 0, 1000)) == [400]
    assert not rival_levels(2, 420, 150)
