import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.outfits import charmed, player


def veteran(*statuses, **more):
    return charmed(player(statuses=statuses, **more), health=30, power=2, toughness=2, mind=2, speed=2)


def test_potions_heal_up_to_full_and_are_used_up():
    someone = veteran(pack=["potion", "extreme-potion"])
    someone.take(12)
    someone.do("item.potion", 4)
    assert someone.pools["health"] == 32
    someone.do("item.extreme-potion", 6, 6, 6, 6, 6)
    assert (someone.pools["health"], someone.statuses, list(someone.character.gear)) == (40, {"regen": 3}, ["charm"])


def test_a_drink_outlasts_a_battle_and_a_remedy_but_not_a_rest():
    someone = veteran("haste", "poison", pack=["soldiers-drink", "remedy"])
    for key in ("item.soldiers-drink", "item.remedy"):
        someone.do(key)
    assert list(someone.statuses) == ["soldiers-drink"]
    someone.do("clock.battle")
    assert someone.sheet["power"] == 4
    someone.do("clock.rest")
    assert someone.sheet["power"] == 3


def test_a_grenade_burns_half_the_time_unless_its_target_is_vaccinated():
    def burns(d100, foe):
        player(pack=["grenade"]).do("item.grenade", 8, d100, target=foe)
        assert foe.pools["health"] == 2
        return "burn" in foe.statuses

    vaccinated = player(pack=["vaccine"])
    vaccinated.do("item.vaccine")
    assert (burns(50, player()), burns(51, player()), burns(1, vaccinated)) == (True, False, False)


@pytest.mark.parametrize(("item", "health"), [("phoenix-down", 1), ("elixir", 40)])
def test_a_reviver_works_only_on_the_fallen(item, health):
    someone = veteran(pack=[item, "potion"])
    with pytest.raises(NotNow, match="wasted"):
        someone.do(f"item.{item}")
    someone.apply({"play": {"statuses": {"s": {"status": "death"}}}})
    assert someone.offer("item.potion").unavailable
    someone.do(f"item.{item}")
    assert (someone.pools["health"], someone.statuses) == (health, {})


def test_shuriken_are_thrown_one_at_a_time():
    someone = player(pack=["shuriken"])
    assert someone.do("item.shuriken", 3, 4, 5, toughness=1).total == 3 + 4 - 5
    assert someone.offer("item.shuriken").action.stock == "11 uses left"
