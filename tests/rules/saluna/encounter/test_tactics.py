import pytest

from rules.registry import games
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, duel, lost, mage, npc, set_health, skirmish, turn_to


def test_the_first_fight_of_mission_001_is_played_to_its_end():
    """With the average of each roll: 7 cultists, and 2 gunners."""
    game = games()["saluna"]
    scene = game.starter["missions"][0]["scenes"]["sky-port"]
    counts = {"2d6": 7, "1d4": 2, None: 1}
    allies, foes = (
        {
            f"{key}-{each}": npc(group["npc"])
            for key, group in scene[side].items()
            for each in range(counts[group.get("count")])
        }
        for side in ("allies", "foes")
    )
    fight = Fight("saluna", {key: sample.document() for key, sample in game.samples.items()} | allies, foes)
    assert fight.play_out()
    assert not any(map(fight.health, foes))
    gunner = fight.battle["gunners-0"].character.gear["g3"]
    shots = sum(
        roll.label == "Their defence"
        for each in fight.battle.log
        if each.unit == "gunners-0"
        for roll in each.report.rolls
    )
    assert 0 < shots == 60 - (gunner.quantity * 12 - gunner.used)
    spoils = fight.battle.rules.spoils(fight.battle["gunners-0"], [fight.battle[key] for key in foes])
    assert spoils.exp.value == 7 * (3 - 1)


def played(fight, faces=()):
    """Play A's turn, and give each thing that it did, with its targets."""
    fight.faces[:], logged = faces, len(fight.battle.log)
    fight.autoplay("A")
    return [(each.report.title, "".join(each.targets)) for each in fight.battle.log[logged:]]


@pytest.mark.parametrize(
    ("roll", "target", "spell"),
    [
        ((1, 1), block(), "Fire"),
        ((2, 2), block(), "Water"),
        ((2, 2), block(element="earth"), "Aero"),
        ((2, 2), block(element="water"), "Stone"),
    ],
)
def test_a_caster_rolls_mind_and_then_picks_the_best_spell(roll, target, spell):
    assert played(skirmish(mage(black=1, power=0), target), roll) == [("Mind for magic", ""), (spell, "B")]


def test_rolling_mind_is_worth_the_best_spell_of_each_roll():
    """With one die: Fire's d6 on 1 or 2, Stone's d8 on 3, and from 4 about Water's 2d4."""
    battle = duel(mage(black=1, mind=1, power=0)).battle
    strike = next(each for each in battle.rules.strikes(battle["A"], battle["B"]) if each.intent.action == "magic")
    assert 3 < sum(amount * chance for amount, chance in strike.damage.items()) < 5


@pytest.mark.parametrize(("power", "toughness"), [(3, 2), (2, 4), (12, 9)])
def test_an_attacks_estimate_is_near_its_exact_odds(power, toughness):
    fight = duel(block("halberd", power=power), block(toughness=toughness))
    strike = next(fight.battle.rules.strikes(fight.battle["A"], fight.battle["B"]))
    exact = fight.plan("A", "attack", "B").odds("B").mean
    assert sum(amount * chance for amount, chance in strike.damage.items()) == pytest.approx(exact, rel=0.1)


def test_a_spell_for_a_side_is_chosen_against_several():
    tough = block(power=3, health=30)
    assert played(skirmish(mage(black=4, mind=4, power=0), tough, tough), [6] * 4)[1][1] == "BC"


def test_a_red_mage_stops_a_foe_and_then_turns_to_another():
    fight = skirmish(npc("cede"), block(power=4, statuses=["paralyze"]), block(power=4), ally=block(power=3))
    assert played(fight, (1, 1, 1))[1] == ("Paralyze", "C")


def test_double_cast_casts_twice():
    titles = played(skirmish(mage(black=3, mind=3, power=0), block(health=200)), (6, 6, 5))
    assert (len(titles), titles[1][0]) == (4, "Double Cast")


def test_blue_arts_carries_a_spell_past_a_strong_mind():
    fight = skirmish(mage("kris", black=1, blue=1), block(mind=9, health=200))
    assert played(fight, [3] * 7) == [("Mind for magic", ""), ("Kris", "B")]
    assert lost(fight, "B") > 9 - 3


@pytest.mark.parametrize(
    ("helper", "patient", "health", "done"),
    [
        (mage(white=1, power=0), block(), 5, "Cura"),
        (mage(white=3, mind=3, power=0), block(), 0, "Life"),
        (mage(white=1, power=0), block(statuses=["stop"], power=4), 40, "Esuna"),
        (block("high-potion"), block(), 5, "High Potion"),
        (block("phoenix-down"), block(power=4), 0, "Phoenix Down"),
        (block("remedy"), block(statuses=["stop"], power=4), 40, "Remedy"),
    ],
)
def test_an_ally_in_need_is_helped(helper, patient, health, done):
    fight = set_health(skirmish(helper, block(power=3, health=99), ally=patient), D=health)
    assert played(fight, (6, 5, 5))[-1] == (done, "D")


@pytest.mark.parametrize(
    ("attacker", "target", "done"),
    [
        (block("grenade"), block(toughness=9), "Grenade"),
        (block("shuriken"), block(), "Shuriken"),
        (block(abilities=["bushido"], weapons={"w": {"power": 1}}, toughness=5), block(), "Bushido"),
        (block(abilities=["sure-shot"], power=2), block(toughness=4), "Take aim"),
        (block(traits=["elemental-breath"]), block(toughness=9), "Charge your breath"),
        (block(abilities=["train"], mind=2), block(power=3), "Train"),
        (block(abilities=["hijack"], mind=2), block(traits=["machine"]), "Hijack"),
        (block(abilities=["rondelle"], power=0), block(power=3), "Rondelle"),
    ],
)
def test_it_uses_what_suits_the_foe(attacker, target, done):
    assert played(skirmish(attacker, target))[0][0] == done


def test_sure_shot_is_fired_at_three_charges():
    fight = skirmish(block(abilities=["sure-shot"], power=2), block(toughness=4))
    assert [played(turn_to(fight))[0][0] for _ in range(4)] == ["Take aim"] * 3 + ["Sure Shot"]


def test_a_jump_closes_a_gap_that_a_walk_cannot():
    fight = skirmish(block(abilities=["jump-strike"], speed=3)).place(B=7)
    assert [title for title, _ in played(fight)] == ["Move", "Jump Strike"]


def test_bloodletting_counters_are_spent():
    fight = skirmish(block(abilities=["bloodletting"]))
    fight.battle.change("A", {"play": {"uses": {"bloodletting": 2}}})
    played(fight, (3, 1))
    assert lost(fight, "B") == 3 + 2 - 1


def test_an_empty_gun_is_put_away():
    assert played(skirmish(block("handgun", "dagger"))) == [("Put away Handgun", ""), ("Dagger", "B")]


def test_a_bomb_is_not_thrown_among_friends():
    for position, thrown in ((4, False), (1, True)):
        fight = skirmish(block("flash-bomb", power=0), block(power=4), ally=block()).place(B=4, D=position)
        assert bool(played(fight)) == thrown


@pytest.mark.parametrize(("status", "target"), [("berserk", "B"), ("confuse", "D"), ("charm", "D")])
def test_the_compelled_attack_whom_they_must(status, target):
    """C is the easier foe, and a potion would do more good."""
    attacker = block("spear", "high-potion", statuses=[status], power=2)
    fight = skirmish(attacker, block(statuses=["stoneskin"]), block(health=1, power=9), ally=block())
    assert played(set_health(fight.place(B=2, C=3), A=5)) == [("Spear", target)]


def test_the_paralysed_do_nothing():
    assert played(skirmish(block("potion", statuses=["paralyze"])).place(B=4)) == []
