import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.outfits import charmed, mastered, player


def veteran(*statuses, **more):
    return charmed(player(statuses=statuses, **more), health=30, power=2, toughness=2, mind=2, speed=2)


@pytest.mark.parametrize(
    ("status", "power_toughness_mind_speed"),
    {
        "protect": (3, 4, 3, 3),
        "shell": (3, 3, 4, 3),
        "wall": (3, 4, 4, 3),
        "haste": (3, 3, 3, 4),
        "slow": (3, 3, 3, 2),
        "burn": (2, 2, 3, 3),
        "berserk": (4, 2, 3, 3),
        "confuse": (2, 4, 3, 3),
        "silence": (3, 3, 0, 3),
        "chicken": (1, 1, 1, 5),
        "frog": (1, 1, 0, 1),
    }.items(),
)
def test_a_status_changes_the_dice_for_its_turns(status, power_toughness_mind_speed):
    someone, seen = veteran(status), []
    for _ in range(4):
        seen.append(tuple(someone.sheet[key] for key in ("power", "toughness", "mind", "speed")))
        someone.do("clock.round")
    assert seen == [power_toughness_mind_speed] * 3 + [(3, 3, 3, 3)]


@pytest.mark.parametrize("status", ["petrify", "freeze", "stop", "paralyze", "sleep"])
def test_some_statuses_stop_acts_but_not_defence(status):
    someone = player(statuses=[status])
    assert (bool(someone.offer("attack").unavailable), someone.offer("defend").unavailable) == (True, "")


def test_poison_takes_a_quarter_of_what_is_left_and_regen_gives_a_d6():
    someone = veteran("poison", "regen")
    someone.do("clock.round", 2)
    someone.do("clock.round", 5)
    assert someone.pools["health"] == 40 - 10 + 2 - 8 + 5


@pytest.mark.parametrize(("statuses", "health"), [(["doom"], 0), (["doom", "reraise"], 20)])
def test_doom_kills_on_the_third_turn(statuses, health):
    someone, seen = veteran(*statuses), []
    for _ in range(3):
        someone.do("clock.round")
        seen.append(someone.pools["health"])
    assert seen == [40, 40, health]


def test_a_wound_ends_sleep_and_confusion():
    someone = veteran("sleep", "confuse", "blind")
    someone.take(1)
    assert someone.statuses == {"blind": 3}


def test_gravity_deepens_each_turn():
    someone = veteran("gravity")
    someone.do("clock.round")
    assert someone.sheet["power"] == 1


def test_a_song_lasts_one_turn():
    singer = player(abilities=mastered("rondelle"))
    singer.do("ability.rondelle")
    assert (singer.sheet["attack_bonus"], singer.statuses) == (1, {"spurred": 1})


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
    someone.do("item.shuriken")
    assert someone.offer("item.shuriken").action.stock == "11 uses left"
