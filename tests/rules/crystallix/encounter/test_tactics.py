"""What an automatic turn does, and what an automatic defender chooses."""

import pytest

from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import foe, quester, special

TOUGH = foe(hp=20_000)


def turn(arena, name="A"):
    for unit in arena.state.units.values():
        unit.auto_defend = True
    return arena.autoplay(name)


def knowing(*spells, **fields):
    return quester(spells={key: {} for key in spells}, **fields)


def test_it_walks_into_reach_and_amplifies_with_the_agi_that_is_spare():
    arena = Arena(enemy=TOUGH, B=4)
    assert (turn(arena)[0], arena.lost()) == ("Move", 2 * 4 * 60)


def test_it_heals_the_badly_hurt_and_revives_the_fallen():
    for hp in (20, 0):
        arena = Arena(knowing("uruz"), foe(200, hp=20_000), allies={"D": quester(play={"hp": hp})})
        assert "Uruz" in turn(arena)
        assert arena.health("D") >= 300


def test_a_stat_block_heals_and_revives_an_ally_with_an_attack_that_has_heal():
    healer = foe(magic=200, actions=1, attacks={"a": {"damage": 10, "modules": {"m": {"module": "heal"}}}})
    for hp in (20, 0):
        arena = Arena(enemy=healer, foes={"C": foe()}, order=("B", "A")).change("C", play={"hp": hp})
        turn(arena, "B")
        assert (arena.health("C"), arena.lost("A")) == (hp + 200 // 2, 0)


def test_it_drinks_when_nearly_down_and_not_before():
    gear = {"g": {"item": "ivantek-recovery-vial"}}
    turns = [turn(Arena(quester(gear=gear, play={"hp": hp}), foe(200, hp=20_000))) for hp in (50, 480)]
    assert ["Ivantek Recovery Vial" in each for each in turns] == [True, False]


def test_it_uses_an_area_against_a_crowd():
    arena = Arena(knowing("laguz"), foe(hp=300), foes={name: foe(hp=300) for name in "CEFG"})
    assert (turn(arena)[0], arena.battle.standing("foes")) == ("Laguz", [])


def test_it_throws_an_item_in_the_element_that_hurts_most():
    arena = Arena(quester(gear={"g": {"item": "elemental-cube"}}), foe(hp=800, nature={"dark": "super_weak"}))
    assert (turn(arena)[0], arena.health("B")) == ("Elemental Cube", 0)


def test_it_poisons_a_foe_once():
    arena = Arena(knowing("bioga", attacks={}), TOUGH)
    assert (turn(arena), turn(arena.rounds())) == (["Bioga"], [])


def test_it_cures_an_ally():
    ally = knowing("flamestorm", statuses={"poison": {"rounds": None}})
    assert "Able Juice" in turn(
        Arena(quester(gear={"g": {"item": "able-juice"}}), foe(500, hp=20_000), allies={"D": ally})
    )


def test_it_buffs_before_it_attacks():
    assert turn(Arena(knowing("radiance-of-the-soul"), TOUGH))[0] == "Radiance of the Soul"


def test_it_winds_up_a_slow_attack_and_then_makes_it():
    arena = Arena(quester(special({"damage": 15})), TOUGH)
    assert (turn(arena), turn(arena.rounds())[0], arena.lost()) == (["Wind up"], "Unnamed attack", 800)


def test_it_charges_a_super_and_then_fires_it():
    arena = Arena(quester({"name": "Nova", "type": "super", "requirement": "slow-charge"}), TOUGH)
    assert [turn(arena), turn(arena.rounds()), turn(arena.rounds())] == [[], ["Charge Nova"], ["Nova"]]


def test_it_throws_whom_it_grabs_and_summons_an_avatar():
    assert "Throw" in turn(Arena(quester(special({"status-grab": 1}), stats={"agility": 110}), TOUGH))
    arena = Arena(quester(attacks={"a": {}, "s": special({"summon": 1, "damage": 1})}), TOUGH)
    turn(arena)
    assert arena.avatar


def test_it_picks_up_its_only_weapon():
    arena = Arena(quester(special({"status-disarm": 1}, source="tech")), TOUGH).hit().until("B")
    assert turn(arena, "B") == ["Pick it up", "Attack"]


def test_it_spends_no_coins_and_never_catches_its_own_side():
    supers = {key: {"type": "super", "requirement": key} for key in ("coin-cost", "dangerous", "external-power-source")}
    hero = knowing("tsunami", "nullus", attacks=supers, gear={"g": {"item": "c-4"}})
    assert turn(Arena(hero, TOUGH, allies={"D": quester()}).rounds(2)) == []


def test_the_confused_hit_whoever_the_dice_say():
    arena = Arena(quester(statuses={"confuse": {}}), TOUGH, allies={"D": TOUGH})
    # Each action draws the second of the three in reach, and then hits.
    arena.faces[:] = [2, 100] * 3
    turn(arena)
    assert (arena.lost("B"), arena.lost("D")) == (0, 3 * 4 * 60)


@pytest.mark.parametrize(
    ("attacker", "defender", "usual"),
    [
        (foe(10), quester(special({"damage": 4}, damage_share=0, source="tech"), stats={"tech": 0}), "dodge"),
        (foe(400, 400), quester(), "block"),
        (foe(20, 10), quester(), "parry-a"),
        (quester(special({"home": 1}, damage_share=1)), foe(block_points=1), "none"),
    ],
)
def test_the_usual_defense_is_the_one_that_loses_least(attacker, defender, usual):
    assert Arena(attacker, defender).plan("A", "attack.a", "B").defence("B").default == usual


def test_it_adds_no_more_agi_to_sky_slam_than_the_spell_takes():
    boots = {"boots": {"kind": "equipment", "bonuses": {"agi": 500}, "equipped": True}}
    assert "Sky Slam" in turn(Arena(knowing("sky-slam", gear=boots), foe(hp=10**6)))
