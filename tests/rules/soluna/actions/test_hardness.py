import pytest

from rules.gear import belongings
from tests.rules.soluna.players import actions, player, share


def armed(**entry):
    maul = {"item": "melee-weapon", "bonuses": {"combat": 2}, "equipped": True} | entry
    return player({"g1": maul}, skills={"repair": 2})


def hardness(owner):
    thing = belongings(owner.character.gear, owner.ruleset.items)["g1"]
    return owner.playbook.condition(thing)[0].value


@pytest.mark.parametrize(
    ("entry", "challenge", "whole"),
    [
        ({"size": "tiny"}, 6, 3),
        ({"size": "small"}, 10, 5),
        ({"size": "medium"}, 14, 7),
        ({"size": "large"}, 20, 10),
        ({"size": "huge"}, 30, 15),
        ({"challenge": 17, "hardness": 40}, 17, 40),
    ],
)
def test_size_gives_the_challenge_and_hardness_of_all_but_a_special_item(entry, challenge, whole):
    owner = armed(**entry)
    odds = owner.offer("sundered.g1", opposing_base=2, opposing_bonus=challenge - 7).odds
    assert (hardness(owner), odds.chance) == (whole, share(2, lambda faces: sum(faces) > 7))


def test_a_sunder_must_beat_the_challenge_of_the_targets_own_piece():
    breaker, foe = player(skills={"sunder": 2}), armed(size="medium")
    breaker.do("sunder.weapon", 6, 6, 2, target=foe, size="tiny")
    assert hardness(foe) == 7
    breaker.do("sunder.weapon", 6, 6, 3, target=foe, size="huge")
    assert hardness(foe) == 6


def test_without_a_target_a_sunder_is_against_the_size_chosen():
    odds = player(skills={"sunder": 2}).offer("sunder.armor", size="medium").odds
    assert odds.chance == share(3, lambda faces: sum(faces) > 14)


def test_at_0_hardness_gear_gives_nothing_and_is_beyond_repair():
    owner = armed(hardness_lost=4)
    assert owner.do("sundered.g1", 5, 5).result == "It holds"
    assert (hardness(owner), owner.sheet["combat_bonus"]) == (1, 2)
    assert owner.do("sundered.g1", 5, 6).result == "Sundered"
    assert (hardness(owner), owner.sheet["combat_bonus"]) == (0, 0)
    assert not {"repair.g1", "sundered.g1"} & actions(owner)


@pytest.mark.parametrize(
    ("faces", "assistants", "left"), [((4, 4, 3), 0, 4), ((4, 3, 3), 0, 3), ((3, 3, 3), 2, 4), ((1, 1, 1), 0, 2)]
)
def test_repair_restores_1_and_an_extreme_failure_takes_1(faces, assistants, left):
    owner = armed(hardness_lost=2)
    owner.do("repair.g1", *faces, assistants=assistants)
    assert hardness(owner) == left


def test_what_is_whole_needs_no_repair():
    assert "repair.g1" not in actions(armed())
