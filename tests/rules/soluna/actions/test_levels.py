from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.soluna.players import actions, player


@pytest.mark.parametrize(
    ("build", "sides"), [({"race": "Ryth"}, 20), ({"race": "vaara elf"}, 10), ({"race": "Ryth", "health_die": 4}, 4)]
)
def test_a_level_rolls_the_given_die_or_else_the_races(build, sides):
    hero = player(exp=100, **build)
    assert hero.offer("level-up.next").odds.mean == Fraction(sides + 1, 2)
    with pytest.raises(Malformed):
        hero.do("level-up.next", sides + 1)
    hero.do("level-up.next", source=lambda sides: sides)
    assert (hero.pools["health"], "level-up.next" in actions(hero)) == (10 + sides, False)


def test_rolling_every_level_leaves_those_already_rolled():
    hero = player(exp=300, race="Vaara", advances={"3": {"health": 9}, "4": {"perimeter": "mind"}})
    hero.do("level-up.all", 2, 5)
    assert (hero.sheet["health"], hero.sheet["mind_dice"]) == (10 + 2 + 9 + 5, 2)


def test_no_die_is_invented_for_another_race():
    with pytest.raises(NotNow, match="health die isn't known"):
        player(exp=100, race="Human").do("level-up.next")
