from fractions import Fraction

from tests.rules.systopia.moves import player_with


def test_a_check_reaches_its_dc():
    player = player_with(
        {"enhanced-check": 1}, skills={"bluff": 5}, ability_choices={"enhanced-check": {"stat": "mental"}}
    )
    assert player.offer("skill.bluff", dc=15).odds.chance == Fraction(11, 20)
    assert [player.do("skill.bluff", die, dc=15).success for die in (9, 10)] == [False, True]
    assert player.do("check.mental", 10).total == 14
