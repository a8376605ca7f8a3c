import pytest

from tests.rules.soluna.players import player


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
