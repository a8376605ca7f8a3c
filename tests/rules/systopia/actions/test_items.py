import pytest

from tests.rules.systopia.duels import able, character, duel, lost, move
from tests.rules.systopia.moves import player_with


@pytest.mark.parametrize(("abilities", "healed"), [({}, 100), ({"itemologist": 2}, 150), ({"absorption": 2}, 300)])
def test_a_spray_heals_and_is_used_up(abilities, healed):
    player = player_with(abilities, ["healing-spray"])
    player.take(400)
    player.do("item.healing-spray")
    assert (player.pools["hp"], player.pools["tp"], player.character.gear) == (135 + healed, 1, {})


def test_megavitamins_cure_only_the_bad_and_have_three_doses():
    player = player_with(items=["megavitamins"], statuses=[{"status": "slow"}, {"status": "armor-up"}])
    stock = []
    for _ in range(3):
        stock.append(player.offer("item.megavitamins").action.stock)
        player.do("item.megavitamins")
        player.do("clock.round")
    assert stock == ["3 uses left", "2 uses left", "1 use left"]
    assert (player.statuses, player.character.gear) == ({"armor-up": None}, {})


def test_a_force_field_soaks_up_500_and_stops_attacks():
    player = player_with(items=["force-field"], attacks={"a": {}})
    player.do("item.force-field")
    assert "Switch it off" in player.offer("attack.a").unavailable
    player.take(450)
    assert player.pools["hp"] == 535
    player.take(80)
    assert (player.pools["hp"], player.character.gear) == (505, {})


def test_a_grab_bag_holds_three_items_by_the_books_numbers():
    player = player_with(items=["grab-bag"])
    player.do("item.grab-bag", 2, 11, 2)
    assert {entry.item: entry.quantity for entry in player.character.gear.values()} == {"cube": 2, "pseudocube": 1}


def test_thrown_items_roll():
    player = player_with(items=["cube", "pseudocube"])
    assert player.offer("item.pseudocube", save=4).odds.mean == 75
    assert player.do("item.cube", 1, evasion=18, defense=5).result == "Hit for 10"


def test_thrown_items_reach_their_targets():
    fight = duel(
        character(["pseudocube", "cube"], {"tp": 8}), character(build={"resistances": {"wind": -100}}), Cat=character()
    )
    fight.do("Ann", "item.pseudocube", "Bob", "Cat", "Ann", faces=[10, 11, 1])
    assert [lost(fight, name) for name in ("Bob", "Cat", "Ann")] == [145, 0, 145]
    assert fight.do("Ann", "item.cube", "Bob", faces=[5], element="wind").total == 20
    assert fight.battle["Ann"].character.gear == {}


def test_healing_raises_the_fallen_and_a_bomb_heals_a_space():
    fight = duel(
        character(["healing-bomb"], {"tp": 8, "hp": 10}, a=move("melee", "healing")), character(play={"hp": 0})
    )
    fight.do("Ann", "attack.a", "Bob")
    assert fight.health("Bob") == 39
    fight.do("Ann", "item.healing-bomb", "Bob", "Ann")
    assert (fight.health("Ann"), fight.health("Bob")) == (510, 535)


def test_item_user_covers_two_items_and_no_more():
    fight = duel(able("item-user", 1) | {"gear": {"s": {"item": "healing-spray", "quantity": 3}}})
    for tp, allowed in (("shared", False), ("pay", True), ("shared", True), ("shared", False)):
        assert (fight.plan("Ann", "item.s", "Ann", tp=tp).why_not() == "") == allowed
        if allowed:
            fight.do("Ann", "item.s", "Ann", tp=tp)
    assert fight.pools("Ann")["tp"] == 1
