from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.battle.actions import defend
from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, duel, mage, npc, turn_to


def rolls(dice):
    return product(range(1, 7), repeat=dice)


def shares(amounts):
    counts = Counter(amounts)
    return {amount: Fraction(ways, counts.total()) for amount, ways in counts.items()}


def test_the_fastest_goes_first_and_ties_are_rolled_off():
    orders = set()
    for seed in range(8):
        fight = Fight(
            "saluna", {"A": block(speed=2), "B": block(speed=2)}, {"C": block("bodysuit", speed=2)}, seed=seed
        )
        orders.add("".join(fight.start().state.in_order()))
    assert orders == {"CAB", "CBA"}


def test_a_turn_has_one_act_of_each_kind_in_any_order():
    fight = duel(block(speed=2))
    steps = (lambda: fight.do("A", "check.speed"), lambda: fight.do("A", "attack", "B"))
    for step, act in zip(steps, ("free", "main"), strict=True):
        step()
        with pytest.raises(NotNow, match=act):
            step()
    with pytest.raises(NotNow, match="2 move acts"):
        fight.move("A", 4)
    fight.move("A", 3)
    with pytest.raises(NotNow, match="none left"):
        fight.move("A", 2)
    turn_to(fight)
    assert fight.state.units["A"].acts == {"move": 1, "main": 1, "free": 1}


def test_a_jobs_bonus_to_checks_is_left_out():
    assert duel({"build": {"job": "militant"}}).do("A", "check.power", faces=[3]).total == 3


@pytest.mark.parametrize("key", ["defend", "counter", "victory"])
def test_some_actions_have_no_place_in_it(key):
    with pytest.raises(NotNow, match="no place"):
        duel(block()).do("A", key)


@pytest.mark.parametrize(
    ("attacker", "key", "reach"),
    [
        (block(), "attack", 1),
        (block("spear"), "attack", 2),
        (block("rifle", "ammo-clip"), "attack", 6),
        (block(abilities=["jump-strike"], speed=4), "attack.jump-strike", 4),
        (npc("acolyte-cultist"), "spell.fire", 4),
        (block("potion"), "item.g1", 1),
        (block("grenade"), "item.g1", 3),
    ],
)
def test_how_far_things_reach(attacker, key, reach):
    fight = duel(attacker)
    fight.state.units["B"].position = 1 + reach
    assert not fight.plan("A", key, "B").why_not_at("B")
    fight.state.units["B"].position += 1
    assert "away" in fight.plan("A", key, "B").why_not_at("B")


def test_the_bound_cannot_walk_but_the_paralysed_and_berserk_can():
    for status in ("paralyze", "berserk"):
        duel(block(statuses=[status])).move("A", 2)
    with pytest.raises(NotNow, match="Bind"):
        duel(block(statuses=["bind"])).move("A", 2)


def test_moving_loses_sure_shots_charges():
    fight = duel(block(abilities=["sure-shot"]))
    fight.do("A", "ready.sure-shot")
    fight.move("A", 2)
    assert fight.pools("A")["uses.sure-shot"] == 0


@pytest.mark.parametrize(
    ("weapon", "faces", "damage"),
    [
        ("short-sword", (4, 3, 3, 3, 4), 3),
        ("short-sword", (2, 2, 2, 3, 4), 0),
        ("short-sword", (6, 2, 2, 3, 4), 9),
        ("short-sword", (6, 6, 1, 2, 5), 18),
        ("halberd", (5, 6, 1, 4, 2), 17),
    ],
)
def test_the_books_attacks(weapon, faces, damage):
    fight = duel(block(weapon), block(toughness=2))
    fight.do("A", "attack", "B", faces=faces)
    assert fight.health("B") == 40 - damage


@pytest.mark.parametrize(("key", "items"), [("double-strike", ["handgun", "ammo-clip"]), ("stab-through", ["spear"])])
def test_a_second_target_is_struck_with_speed(key, items):
    fight = duel(block(*items), block(), block())
    assert fight.plan("A", f"attack.{key}", "B", "C").odds("C").chance == Fraction(15, 36)
    fight.do("A", f"attack.{key}", "B", "C", faces=(3, 3, 1, 4, 2))
    assert (fight.health("B"), fight.health("C")) == (35, 38)
    assert sum(entry.used for entry in fight.battle["A"].character.gear.values()) == 2 * (key == "double-strike")


def test_mind_is_rolled_once_and_its_spell_is_part_of_that_act():
    fight = duel(mage(black=1))
    assert not fight.do("A", "spell.thunder", "B", faces=(1, 3)).success
    for key in ("magic", "attack"):
        with pytest.raises(NotNow, match="main"):
            fight.do("A", key, "B")
    fight.do("A", "spell.water", "B", faces=(2, 3))
    assert fight.health("B") == 35
    with pytest.raises(NotNow, match="main"):
        fight.do("A", "spell.fire", "B")


def test_blue_arts_attacks_with_the_act_that_rolled_mind():
    fight = duel(mage("dagger", black=1, blue=1))
    fight.do("A", "magic")
    damage = shares(a + b - c + 6 * (a, b).count(6) + fire if a + b > c else 0 for a, b, c, fire in rolls(4))
    assert fight.plan("A", "attack", "B", spell="fire").odds("B").distribution == damage
    fight.do("A", "attack", "B", spell="fire", faces=(2, 2, 1, 5))
    assert fight.health("B") == 40 - 3 - 5


def test_each_target_of_a_spell_for_a_side_counters_for_itself():
    fight = duel(mage(black=4, mind=4), block(mind=4), block(mind=4))
    fight.do("A", "spell.firaga", "B", "C")
    defend(fight.battle, "B", "counter")
    fight.defend("C", "accept", faces=(5, 5, 5, 4, 5, 5, 5, 5, 1, 2, 3))
    assert [(fight.health(name), fight.statuses(name)) for name in "BC"] == [(40, {}), (34, {"burn": 3})]


def test_only_phalanx_spreads_a_spell_for_one():
    fight = duel(mage(red=4, mind=4), block(), block())
    with pytest.raises(Malformed):
        fight.do("A", "spell.blind", "B", "C")
    fight.do("A", "magic", faces=(6, 6, 5, 5))
    fight.do("A", "spell.blind", "B", "C")
    # Ra-ify joins it too.
    assert fight.statuses("B") == fight.statuses("C") == {"blind": 6}


def test_one_bomb_song_or_breath_reaches_everyone():
    fight = duel(block("flash-bomb", abilities=["rondelle"], traits=["elemental-breath"]), block(), block())
    fight.do("A", "ready.elemental-breath")
    for key, answers in (("breath", {}), ("item.g1", {}), ("ability.rondelle", {"side": "foes"})):
        turn_to(fight)
        fight.do("A", key, "B", "C", faces=(2, 5), **answers)
    assert (fight.health("B"), fight.health("C"), list(fight.battle["A"].character.gear)) == (38, 35, ["g0"])
    assert fight.statuses("B") == fight.statuses("C") == {"blind": 2, "daunted": 1}


def test_only_what_revives_is_used_on_the_fallen():
    fight = duel(block("phoenix-down", "potion"), block(), block(statuses=["death"]))
    for key, target in (("item.g1", "B"), ("item.g2", "C"), ("attack", "C"), ("attack", "A")):
        assert fight.plan("A", key, target).why_not_at(target)
    fight.do("A", "item.g1", "C")
    assert fight.health("C") == 1


UMBRIAN = ["normal-weapon-immunity", "fragility"]


@pytest.mark.parametrize(
    ("target", "damage"),
    [
        (block(), lambda dice, margin: margin + 6 * dice.count(6)),
        (block(statuses=["stoneskin"]), lambda dice, margin: 0),
        (block(traits=UMBRIAN), lambda dice, margin: 40 * (6 in dice)),
    ],
)
def test_an_attacks_odds_are_for_the_real_target(target, damage):
    expected = shares(damage((a, b), a + b - c) if a + b > c else 0 for a, b, c in rolls(3))
    assert duel(block("dagger"), target).plan("A", "attack", "B").odds("B").distribution == expected


@pytest.mark.parametrize(
    ("status", "spell", "damage"),
    [
        ("freeze", "fire", lambda die, extra: die + extra),
        ("float", "aero", lambda die, extra: 2 * die),
        *((status, "fire", lambda die, extra: 0) for status in ("barrier", "stoneskin", "reflect", "frog")),
    ],
)
def test_a_spells_odds_are_for_the_real_target(status, spell, damage):
    expected = shares(damage(die, extra) if counter <= a + b else 0 for a, b, counter, die, extra in rolls(5))
    fight = duel(mage(black=1), block(mind=1, statuses=[status]))
    assert fight.plan("A", f"spell.{spell}", "B").odds("B").distribution == expected
