import pytest

from tests.rules.soluna.players import player, share

NIMBLE = {"m1": {"source": "Nimble", "target": "dexterity", "bonus": 1}}


@pytest.mark.parametrize("challenge", [0, 4, 10, 18, 19])
def test_a_check_must_beat_the_challenge(challenge):
    odds = player(skills={"deft": 2}, modifiers=NIMBLE).offer("check.deft", challenge=challenge).odds
    assert odds.chance == share(3, lambda faces: sum(faces) + 1 > challenge)


@pytest.mark.parametrize(
    ("faces", "ties_succeed", "result"),
    [
        ((3, 3), False, "Success with 6"),
        ((2, 3), False, "Failure with 5"),
        ((2, 3), True, "Success with 5"),
        ((1, 1), False, "Extreme failure with 2"),
    ],
)
def test_a_check_says_how_it_went(faces, ties_succeed, result):
    thinker = player(origin={"mind": 2}, house_rules={"ties_succeed": ties_succeed})
    assert thinker.do("check.mind", *faces, challenge=5).result == result


def test_a_pool_too_large_for_exact_odds_still_rolls():
    giant = player(origin={"strength": 31})
    assert giant.offer("check.strength").odds is None
    assert giant.do("check.strength", source=lambda sides: 2).total == 62


def test_an_opposed_roll_must_beat_the_other_total():
    sneak = player(skills={"stealth": 1}, modifiers=NIMBLE)
    odds = sneak.offer("opposed.stealth", opposing_base=3, opposing_bonus=-2).odds
    assert odds.chance == share(5, lambda faces: sum(faces[:2]) + 1 > sum(faces[2:]) - 2)
    assert sneak.do("opposed.stealth", 3, 3, 6, opposing_base=1).success
    assert not sneak.do("opposed.stealth", 3, 2, 6, opposing_base=1).success


@pytest.mark.parametrize("action", ["opposed.stealth", "task.sneak"])
def test_a_target_opposes_stealth_with_their_own_perception(action):
    guard = player(skills={"perception": 2}, modifiers={"m1": {"target": "mind", "bonus": 2}})
    assert player().do(action, 6, 1, 1, 1, target=guard, opposing_base=0).success
    assert not player().do(action, 5, 1, 1, 1, target=guard, opposing_base=0).success
