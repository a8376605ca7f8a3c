import pytest

from rules.documents import merge
from rules.registry import games
from tests.rules.systopia.duels import character, inflicting, move

GAME = games()["systopia"]


@pytest.mark.parametrize(
    ("patch", "is_spending"),
    [
        ({"attacks": {"a": {"name": "Zap", "benefits": {"element": 0}}}}, False),
        ({"attacks": {"a": {"status": {"effects": {"slow": {"order": 4}}}}, "b": {"grade": "omega"}}}, False),
        ({"ability_choices": {"specialist": {"foe": "Rats"}}}, False),
        ({"attacks": {"a": {"grade": "beta"}}}, True),
        ({"attacks": {"a": {"status": {"effects": {"slow": {"effect": "fear"}}}}}}, True),
        ({"attacks": {"b": {"benefits": {"accurate": 1}}}}, True),
        ({"stats": {"mental": 12}}, True),
    ],
)
def test_only_what_costs_points_counts_as_spent(patch, is_spending):
    before = merge(
        character(a=inflicting("slow"), b=move("normal")), {"build": {"attacks": {"a": move("melee", "element")}}}
    )
    old, new = (
        GAME.spent(GAME.parse(each), GAME.ruleset(), in_session=False)
        for each in (before, merge(before, {"build": patch}))
    )
    assert (old != new) == is_spending
