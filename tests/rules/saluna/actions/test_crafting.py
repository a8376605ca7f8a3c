from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.saluna.outfits import charmed, mastered, player


def ability_exp(someone):
    return {key: training.exp for key, training in someone.character.build.abilities.items()}


def test_a_dagger_takes_half_its_price_and_100_points_at_one_check_a_day():
    smith = charmed(player(abilities={"craft": {"craft": "Smithing"}}), mind=9)
    smith.do("craft.start", item="dagger")
    smith.do("craft.work.dagger", *[6] * 10)
    with pytest.raises(NotNow, match="Rest"):
        smith.do("craft.work.dagger")
    smith.do("clock.rest")
    assert smith.offer("craft.work.dagger").odds.mean == 35
    smith.do("craft.work.dagger", *[4] * 10)
    assert (smith.money, smith.character.play.projects, ability_exp(smith)) == (-13, {}, {"craft": 1})
    assert [entry.item for entry in smith.character.gear.values()] == [None, "dagger"]


def test_other_things_take_their_price_in_points():
    brewer = charmed(player(abilities=mastered("craft")), mind=1)
    brewer.do("craft.start", item="potion")
    assert brewer.offer("craft.work.potion").odds.chance == Fraction(6, 36)
    brewer.do("craft.abandon")
    assert (brewer.money, brewer.character.play.projects) == (-5, {})
