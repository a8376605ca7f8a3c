import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.moves import player_with


def test_pools_stay_between_nothing_and_full():
    player = player_with()
    player.take(9999)
    assert player.pools["hp"] == 0
    with pytest.raises(NotNow, match="You are down"):
        player.do("check.agility")
    player.do("pool.hp", amount=9999)
    assert (player.pools["hp"], player.character.play.hp) == (535, None)


def test_a_rest_restores_hp_and_sp_and_a_game_session_rerolls():
    player = player_with({"lucky": 2})
    player.apply({"play": {"hp": 1, "sp": 1, "tp": 8, "round": 5, "uses": {"rerolls": 0}}})
    player.do("clock.rest")
    assert (player.pools, player.character.play.round) == ({"hp": 535, "sp": 78, "tp": 4, "uses.rerolls": 0}, 1)
    player.do("clock.session")
    assert player.pools["uses.rerolls"] == 2
