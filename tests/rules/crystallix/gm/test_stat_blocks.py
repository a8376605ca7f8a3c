from random import Random

import pytest

from rules.crystallix.gm.stat_blocks import CrystallixBlock, Vehicle
from rules.fields import MAX_NUMBER
from rules.registry import games
from rules.validation import Malformed, parse
from tests.rules.crystallix.characters import duel, foe, values
from tests.rules.fighting import Fight

ODD_TABLE = {"hp": {"base": 77}, "dodge": {"cap": 5}, "tech": {"base": 900}, "actions": {"cap": 1}}


def vehicle(size, **weapon):
    weapons = {"hull": {"damage": 30, "accuracy": 200, **weapon}}
    block = {"size": size, "hp": {"value": 400}, "shields": {"s": {"value": 100}}, "weapons": weapons}
    return {"kind": "vehicle", "block": block}


@pytest.mark.parametrize("seed", range(30))
def test_a_block_has_its_own_numbers_at_any_table_and_can_fight(seed):
    pick = Random(seed).choice
    amounts, few = (0, 1, 7, 333, MAX_NUMBER), (0, 1, 6, 100)
    figures = {key: pick(few) for key in ("agi", "actions", "block_points", "parry_points")}
    figures |= {"hp": pick(amounts[1:]), "dodge": pick(amounts), "magic": pick(amounts), "initiative": pick((1, 300))}
    attacks = {
        key: {"damage": pick(amounts), "accuracy": pick(amounts), "range": pick(("close", "long"))} for key in "abc"
    }
    fight = Fight("crystallix", {"A": foe()}, {"B": {"block": figures | {"attacks": attacks}}}, pick((None, ODD_TABLE)))
    sheet = fight.battle["B"].sheet
    assert {key: sheet[key] for key in figures} == figures
    for key, attack in attacks.items():
        assert values(sheet.attacks[key].stats, "damage", "accuracy") == (attack["damage"], attack["accuracy"])
    assert fight.forecast(2).won in (0, 1, 2)
    # Nothing in a stat block heals, and the party wins only once the foe has no HP.
    won = fight.play_out(most_rounds=2)
    assert won == (fight.health("B") == 0)
    assert 0 <= fight.health("B") <= figures["hp"]
    assert fight.health("A") == 1000 or (figures["agi"] and (figures["actions"] or figures["parry_points"]))


def test_a_blocks_dodge_keeps_its_size_under_a_status():
    fight = duel(foe(), foe(dodge=200))
    fight.battle.change("B", {"play": {"statuses": {"s": {"status": "stun", "rounds": 1}}}})
    assert fight.battle["B"].sheet["dodge"] == 150


def test_an_attacks_written_effect_is_in_the_report():
    fight = duel(foe(attacks={"a": {"name": "Bite", "effect": "It holds on."}}), foe())
    assert "Bite: It holds on." in fight.do("A", "attack.a", "B").lines


def test_a_block_has_no_more_attacks_than_it_could_use():
    with pytest.raises(Malformed):
        parse(CrystallixBlock, {"attacks": {f"a{place}": {} for place in range(41)}})


def test_a_rival_grows_in_proportion_and_never_shrinks():
    block = parse(CrystallixBlock, foe(45, 31, magic=20)["block"])
    grown = block.grown(300, 450)
    assert (grown.exp, grown.hp, grown.magic, grown.dodge, grown.agi) == (450, 1500, 30, 20, 5)
    assert (grown.attacks["a"].damage, grown.attacks["a"].accuracy) == (67, 46)
    assert block.grown(300, 200) == block.grown(0, 300) == block
    assert parse(CrystallixBlock, block.grown(1, MAX_NUMBER).document()).hp == MAX_NUMBER


@pytest.mark.parametrize(
    ("size", "target", "damage", "percent"),
    [
        ("small", foe(), 30, 91),
        ("large", foe(), 300, 50),
        ("small", vehicle("large"), 300, 91),
        ("large", vehicle("small"), 300, 91),
    ],
)
def test_a_vehicles_shot_is_to_its_targets_scale(size, target, damage, percent):
    fight = duel(vehicle(size), target, together=False)
    assert fight.plan("A", "attack.hull", "B").odds("B").chance * 100 == percent
    assert fight.do("A", "attack.hull", "B", faces=[100]).total == damage


def test_a_vehicle_has_ten_times_its_hp_and_shields_against_people():
    fight = duel(foe(50), vehicle("large"))
    fight.do("A", "attack.a", "B", faces=[100])
    assert fight.health("B") == 4950


def test_a_vehicles_profile_gives_its_numbers_on_foot():
    profile = parse(Vehicle, vehicle("large")["block"]).profile(games()["crystallix"].ruleset())
    assert profile.figures[-1].value == 5000
    assert profile.lines[0][1].endswith("On foot: 300 damage, 20 accuracy.")
