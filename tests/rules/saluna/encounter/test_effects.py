"""An immunity, an element, Luck, Blind and Blink count whatever delivers the effect."""

from fractions import Fraction
from itertools import product

import pytest

from rules.play.playbook import NotNow
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, dice_in, duel, lost, mage, mind_roll, set_health, skirmish, turn_to

UMBRIAN = ["normal-weapon-immunity", "fragility"]


@pytest.mark.parametrize(
    ("spell", "target"),
    [
        ("stonaga", block(statuses=["float"])),
        ("stonaga", block(statuses=["chicken"])),
        ("aeroga", block(statuses=["petrify"])),
        ("blizzaga", block(statuses=["freeze"])),
        ("firaga", block(element="fire")),
        ("thundaga", block(element="lightning", own_element="ignores")),
    ],
)
def test_one_who_is_immune_to_an_element_escapes_its_status(spell, target):
    fight = skirmish(mage(black=4, mind=4), target)
    before = fight.statuses("B")
    fight.do("A", f"spell.{spell}", "B", faces=[6] * 4 + [1] * 9)
    assert (lost(fight, "B"), fight.statuses("B")) == (0, before)


@pytest.mark.parametrize(
    ("attacker", "key", "status"),
    [(block("freeze-grenade"), "item.g1", "freeze"), (block("dagger", steel="water"), "attack", "frog")],
)
def test_the_same_goes_for_an_item_and_a_weapon(attacker, key, status):
    fight = skirmish(attacker, block(statuses=[status]))
    fight.do("A", key, "B", faces=(5, 5, 1))
    assert (lost(fight, "B"), fight.statuses("B")) == (0, {status: None})


def test_barrier_stops_the_damage_but_not_the_status():
    fight = skirmish(mage(black=2), block(statuses=["barrier"]))
    fight.do("A", "spell.blizzara", "B", faces=(6, 5))
    assert (lost(fight, "B"), "freeze" in fight.statuses("B")) == (0, True)


def test_a_creature_can_be_said_to_suffer_its_own_element():
    fight = skirmish(mage(black=1), block(element="fire", own_element="suffers"))
    fight.do("A", "spell.fire", "B", faces=(1, 1, 4))
    assert lost(fight, "B") == 4


def test_aera_grounds_a_flier_after_hurting_them_twice_over():
    fight = skirmish(mage(black=2), block(statuses=["float"]))
    fight.do("A", "spell.aera", "B", faces=(4, 4, 1, 2))
    assert (lost(fight, "B"), fight.statuses("B")) == (6, {})


def test_each_target_has_its_own_weakness():
    fight = skirmish(mage(black=4, mind=4), block(), block(element="ice"))
    fight.do("A", "spell.firaga", "B", "C", faces=[5] * 4 + [1] * 8)
    assert lost(fight, "B", "C") == (3, 4)


def test_saying_that_the_first_target_is_weak_says_nothing_of_the_second():
    fight = skirmish(mage(black=4, mind=4), block(), block())
    fight.do("A", "spell.firaga", "B", "C", faces=[5] * 4 + [1] * 8, weakness="yes")
    assert lost(fight, "B", "C") == (4, 3)


@pytest.mark.parametrize(("again", "taken"), [(3, 0), (4, 7)])
def test_luck_has_a_casters_six_rolled_again(again, taken):
    fight = skirmish(mage(black=1), block(traits=["luck"]))
    fight.do("A", "magic", faces=(6, 2))
    assert fight.plan("A", "spell.thunder", "B").odds("B").chance == Fraction(3, 6)
    fight.do("A", "spell.thunder", "B", faces=(again, 7))
    assert lost(fight, "B") == taken


def test_luck_counts_against_a_check_a_defence_and_a_counter():
    lucky = ["luck"]
    trainer = skirmish(block(abilities=["train"], mind=1), block(traits=lucky, level=4))
    assert not trainer.do("A", "ability.train", "B", faces=(6, 3)).success
    assert skirmish(block(traits=lucky)).do("A", "attack", "B", faces=(5, 6, 2)).total == 3
    caster = skirmish(mage(black=1, mind=1, traits=lucky), block(mind=1))
    assert caster.do("A", "spell.fire", "B", faces=(4, 6, 4, 5)).total == 5


def test_the_odds_count_both_sides_rerolls():
    fight = skirmish(block(abilities=["unlucky"], traits=["luck"]), block(abilities=["unlucky"], traits=["luck"]))

    def final(die, for_one, for_six):
        die = for_one if die == 1 else die
        return for_six if die == 6 else die

    hits = sum(final(*dice[:3]) > final(*dice[3:]) for dice in product(range(1, 7), repeat=6))
    assert fight.plan("A", "attack", "B").odds("B").chance == Fraction(hits, 6**6)


def test_unlucky_betters_a_damage_die_and_gains_its_exp():
    hero = {"build": {"abilities": {"unlucky": {"exp": 10}}}, "gear": {"g1": {"item": "grenade"}}}
    fight = skirmish(hero)
    fight.do("A", "item.g1", "B", faces=(1, 8, 99))
    assert (lost(fight, "B"), fight.battle["A"].character.build.abilities["unlucky"].exp) == (8, 12)


@pytest.mark.parametrize(("own", "theirs"), [(["blind"], []), ([], ["blink"])])
@pytest.mark.parametrize(("key", "before"), [("spell.fire", [3]), ("item.g1", []), ("breath", [])])
def test_blind_and_blink_spoil_half_of_all_that_is_hostile(own, theirs, key, before):
    for percent, taken in ((50, 0), (51, 4)):
        attacker = mage("grenade", black=1, mind=1, statuses=own, traits=["elemental-breath"])
        fight = skirmish(attacker, block(statuses=theirs))
        fight.battle.change("A", {"play": {"uses": {"elemental-breath": 1}}})
        assert fight.plan("A", key, "B").odds("B").chance == Fraction(1, 2)
        fight.do("A", key, "B", faces=[*before, percent, 4, 99])
        assert lost(fight, "B") == taken


def test_a_blind_healer_does_not_miss():
    fight = set_health(skirmish(mage(white=1, statuses=["blind"]), ally=block(statuses=["blink"])), D=10)
    fight.do("A", "spell.cure", "D", faces=(1, 1, 1, 1))
    assert fight.health("D") == 20


@pytest.mark.parametrize(("song", "side"), [("rondelle", "allies"), ("nightingale", "foes")])
def test_a_song_counts_in_a_contest_of_minds(song, side):
    fight = skirmish(block(abilities=[song]), block(mind=1), ally=mage(black=1, mind=1))
    fight.do("A", f"ability.{song}", "D" if side == "allies" else "B", side=side)
    assert turn_to(fight, "D").do("D", "spell.fire", "B", faces=(4, 5, 3)).total == 3


def test_a_spell_for_a_side_reaches_all_of_it_within_range_and_nobody_else():
    fight = skirmish(mage(black=4, mind=4, casting_range=2), block(), block(), ally=block())
    with pytest.raises(NotNow, match="one side"):
        fight.do("A", "spell.firaga", "B", "D")
    for position, taken in ((3, 3), (4, 0)):
        set_health(turn_to(fight).place(C=position), B=40, C=40).do("A", "spell.firaga", "B", faces=[5] * 4 + [1] * 6)
        assert lost(fight, "B", "C", "D") == (3, taken, 0)


@pytest.mark.parametrize(("spell", "target"), [("holyga", "D"), ("benediction", "B")])
def test_some_spells_are_for_one_side_only(spell, target):
    assert duel(mage(white=4, mind=4), ally=block()).plan("A", f"spell.{spell}", target).why_not_at(target)


def test_phalanx_spreads_a_spell_that_is_cast_in_one_press_and_each_still_counters():
    fight = skirmish(mage(red=4, mind=4), block(), block(mind=4), ally=block())
    fight.do("A", "spell.blind", "B", faces=[*mind_roll(22), *mind_roll(23)])
    assert [fight.statuses(name) for name in "BCD"] == [{"blind": 6}, {}, {}]


def test_phalanx_gives_aqua_veil_to_every_ally():
    fight = skirmish(mage(red=4, mind=4), ally=block())
    fight.do("A", "spell.aqua-veil", faces=mind_roll(22))
    assert [list(fight.statuses(name)) for name in "ABD"] == [["aqua-veil"], [], ["aqua-veil"]]


def test_mummer_finds_the_targets_that_were_not_named():
    fight = skirmish(mage(black=1, mind=1, also=["mummer"]), block(), block(), ally=block()).place(C=12)
    fight.do("A", "ability.mummer", faces=(5, 3))
    fight.do("A", "spell.fire", "B", faces=(1, 2, 3))
    assert lost(fight, "A", "B", "C", "D") == (0, 1, 2, 3)


@pytest.mark.parametrize(("check", "taken"), [((1, 1), 0), ((1, 2), 10)])
def test_a_target_who_leaves_casting_range_takes_a_check_of_the_spells_level(check, taken):
    fight = duel(mage(black=3, mind=2, casting_range=2), block(mind=1))
    fight.battle.change("A", {"play": {"casting": {"total": 13, "highest": 13}}})
    fight.do("A", "spell.poison", "B")
    assert not fight.place(B=9).plan("A", "spell.poison", "B").why_not_at("B")
    fight.defend("B", "accept", faces=check)
    assert lost(turn_to(fight, "B"), "B") == taken


def test_a_breath_takes_in_friends_in_its_cone_but_nobody_behind():
    fight = skirmish(block(traits=["elemental-breath"]), block(), block(), ally=block()).place(A=5, B=7, C=4, D=6)
    fight.do("A", "ready.elemental-breath")
    with pytest.raises(NotNow, match="other way"):
        turn_to(fight).do("A", "breath", "B", "C")
    fight.do("A", "breath", "B", faces=(2, 3))
    assert lost(fight, "B", "C", "D") == (2, 0, 3)


@pytest.mark.parametrize(
    ("target", "dice", "bonus"),
    [
        (block("full-plate"), 1, 0),
        (block("full-plate", "buckler-shield", abilities=["steelskin"]), 2, 1),
        (block("mail", statuses=["chicken"]), 1, 0),
    ],
)
def test_earth_ignores_armour_and_wakes_steelskin(target, dice, bonus):
    report = skirmish(block("dagger", steel="earth"), target).do("A", "attack", "B", faces=(5, 5, 1, 1))
    assert (dice_in(report, "Their defence"), report.lines[0]) == (dice, f"10 against {dice + bonus}.")


def test_a_counter_attack_carries_its_weapons_gift():
    fight = skirmish(block(), block("dagger", abilities=["counter-attack"], steel="fire"), ally=block())
    fight.do("A", "attack", "B", faces=(3, 1, 2, 2, 1, 5))
    assert lost(fight, "A", "D") == (3, 5)


def test_a_spell_on_the_weapon_lowers_the_counter_attack_that_follows():
    fight = skirmish(mage("dagger", black=3, blue=3, mind=3), block(abilities=["counter-attack"], power=5))
    fight.do("A", "magic", faces=(5, 5, 5))
    assert dice_in(fight.do("A", "attack", "B", spell="toad", faces=(3, 3, 1)), "Attack") == 2 + 1


def test_a_chicken_rolls_one_speed_die():
    fight = skirmish(block(abilities=["double-strike"], statuses=["chicken"], speed=3))
    assert dice_in(fight.do("A", "attack.double-strike", "B"), "Attack") == 1 + 1


def test_a_broken_mask_defeats_reraise_but_stoneskin_keeps_it_whole():
    for status, health in (("reraise", 0), ("stoneskin", 40)):
        fight = skirmish(block("dagger"), block(traits=UMBRIAN, statuses=[status]))
        fight.do("A", "attack", "B", faces=(6, 1, 1))
        assert fight.health("B") == health


def test_an_ordinary_weapon_breaks_no_umbrians_perimeter():
    fight = skirmish(block("dagger", abilities=["perimeter-break"]), block(traits=UMBRIAN))
    assert fight.do("A", "attack.perimeter-break", "B", faces=(5, 5, 1)).result == "It has no effect"
    assert fight.statuses("B") == {}


def test_a_spell_for_a_side_reaches_a_crowd():
    foes = {f"Foe{number}": block(mind=1) for number in range(40)}
    fight = Fight("saluna", {"A": mage(black=4, red=2, mind=4)}, foes).start("A")
    fight.state.units["Foe0"].auto_defend = True
    fight.do("A", "spell.waterga", "Foe0", faces=[6] * 4 + [1] * 40 * 17)
    assert set(lost(fight, *foes)) == {2 * 8}
