import pytest

from tests.rules.saluna.blocks import duel, mage, npc


@pytest.mark.parametrize("bearer", ["A", "B"])
def test_a_status_lasts_three_of_its_bearers_turns(bearer):
    fight = duel(mage(red=1))
    fight.do("A", "spell.haste", bearer, faces=(1, 1))
    speeds = [fight.battle[bearer].sheet["spaces"] for _ in range(8) if fight.end_turn() == bearer]
    assert speeds == [2, 2, 2, 1]


@pytest.mark.parametrize(("spell", "healths"), [("poison", [30, 23, 18, 18]), ("doom", [40, 40, 40, 0])])
def test_poison_bites_as_a_turn_begins_and_doom_as_the_third_ends(spell, healths):
    fight = duel(mage(black=3, mind=3))
    fight.do("A", f"spell.{spell}", "B", faces=(5, 5, 5))
    for health in healths:
        fight.end_turn()
        assert fight.health("B") == health
        fight.end_turn()


def test_casting_berserk_on_a_cultist_leaves_it_constant():
    fight = duel(mage(red=1), npc("civilian-cultist"))
    fight.do("A", "spell.berserk", "B")
    fight.defend("B", "accept", faces=(3, 3))
    assert fight.statuses("B") == {"berserk": None}
