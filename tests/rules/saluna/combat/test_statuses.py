import pytest

from tests.rules.saluna.outfits import charmed, mastered, player


def veteran(*statuses, **more):
    return charmed(player(statuses=statuses, **more), health=30, power=2, toughness=2, mind=2, speed=2)


@pytest.mark.parametrize(
    ("status", "power_toughness_mind_speed"),
    {
        "protect": (3, 4, 3, 3),
        "shell": (3, 3, 4, 3),
        "wall": (3, 4, 4, 3),
        "burn": (2, 2, 3, 3),
        "berserk": (4, 2, 3, 3),
        "confuse": (2, 4, 3, 3),
        "silence": (3, 3, 0, 3),
        "chicken": (1, 1, 1, 1),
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
