import pytest

from tests.rules.systopia.duels import able, character, duel, lost, move


def test_a_hit_drains_sp_shakes_coins_loose_and_touches_an_aura():
    foe = character(build={"abilities": {"money-finder": 2, "elemental-aura": 2}})
    fight = duel(character(a=move("melee", "sp-damage")), foe)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (fight.pools("Bob")["sp"], fight.battle.members["Bob"].money, lost(fight, "Ann")) == (78 - 7, 20, 4)


@pytest.mark.parametrize(("tier", "burn"), [(2, 0), (3, 4)])
def test_only_the_third_tier_of_an_aura_travels_along_a_weapon(tier, burn):
    armed = character(a=move(weapon="w")) | {"gear": {"w": {"kind": "weapon", "equipped": True}}}
    fight = duel(armed, able("elemental-aura", tier))
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert lost(fight, "Ann") == burn
