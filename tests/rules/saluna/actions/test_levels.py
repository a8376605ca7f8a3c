import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.outfits import player


def ability_exp(someone):
    return {key: training.exp for key, training in someone.character.build.abilities.items()}


def test_a_battle_trains_what_is_in_use_at_the_jobs_pace():
    """The book's example: three foes of level 3 give a character of level 1 six EXP."""
    abilities = {"potency": {"exp": 95}, "white-arts-1": {}, "steal": {}, "counter-attack": {"equipped": False}}
    militant = player("short-sword", "dagger", job="militant", abilities=abilities, statuses=["haste"])
    militant.do("victory", foes=3, level=3, other_foes=2, other_level=0)
    assert (militant.character.build.exp, militant.statuses) == (6, {})
    assert ability_exp(militant) == {
        **{"potency": 100, "white-arts-1": 3, "steal": 0, "counter-attack": 0},
        **{"parry": 12, "conceal": 6},
    }


def test_exp_that_rests_on_the_players_word_needs_a_gm():
    someone = player(abilities={"steal": {}, "monster-skill": {}})
    keys = ("victory", "ability.monster-skill", "ability.steal")
    assert [someone.offer(key).action.needs_gm for key in keys] == [True, True, False]


def test_each_even_level_but_the_tens_rolls_its_health_once():
    someone = player(exp=900)
    someone.do("level-up", 3, for_level=4)
    for level in (3, 4, 10, 12):
        with pytest.raises(NotNow):
            someone.do("level-up", for_level=level)
    someone.do("level-up.all", 2, 5, 1)
    rolls = {level: advance.health for level, advance in someone.character.build.advances.items()}
    assert (rolls, someone.pools["health"]) == ({"2": 2, "4": 3, "6": 5, "8": 1}, 21)
