from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.playing import Player
from tests.rules.systopia.moves import STATS


def hero(abilities=None, items=(), statuses=(), **build):
    gear = {item: {"item": item} for item in items}
    play = {"statuses": {f"s{n}": status for n, status in enumerate(statuses)}}
    return Player("systopia", build={"stats": STATS, "abilities": abilities or {}, **build}, gear=gear, play=play)


def test_pools_stay_between_nothing_and_full():
    player = hero()
    player.take(9999)
    assert player.pools["hp"] == 0
    with pytest.raises(NotNow, match="You are down"):
        player.do("check.agility")
    player.do("pool.hp", amount=9999)
    assert (player.pools["hp"], player.character.play.hp) == (535, None)


@pytest.mark.parametrize(("rank", "gains"), [(0, [4, 4, 4]), (1, [4, 5, 4]), (2, [5, 4, 5]), (3, [5, 5, 5])])
def test_tp_comes_back_each_round_and_sooner_with_hyper(rank, gains):
    player, seen = hero({"hyper": rank}), []
    for _ in gains:
        player.do("pool.tp", amount=0, how="set")
        player.do("clock.round")
        seen.append(player.pools["tp"])
    assert seen == gains


def test_a_rest_restores_hp_and_sp_and_a_game_session_rerolls():
    player = hero({"lucky": 2})
    player.apply({"play": {"hp": 1, "sp": 1, "tp": 8, "round": 5, "uses": {"rerolls": 0}}})
    player.do("clock.rest")
    assert (player.pools, player.character.play.round) == ({"hp": 535, "sp": 78, "tp": 4, "uses.rerolls": 0}, 1)
    player.do("clock.session")
    assert player.pools["uses.rerolls"] == 2


def test_poison_works_against_regeneration_until_it_runs_out():
    player = hero({"regeneration": 1}, statuses=[{"status": "hp-poison", "levels": 2, "rounds": 2}])
    reports = [player.do("clock.round") for _ in range(3)]
    assert [report.changes[0] for report in reports] == ["HP 535 → 528", "HP 528 → 521", "HP 521 → 524"]
    assert [report.lines for report in reports] == [[], ["HP Poison ends."], []]


def test_statuses_change_the_numbers_and_say_so():
    statuses = [
        {"status": "stat-buff", "levels": 5, "choice": "strength"},
        {"status": "stat-debuff", "levels": 4, "choice": "agility"},
        {"status": "damage-up", "levels": 2},
        {"status": "accuracy-down"},
        {"status": "tp-haste", "levels": 3},
    ]
    sheet = hero(statuses=statuses, attacks={"a": {"type": "melee"}}).sheet
    attack = sheet.attacks["a"].stats
    # Strength 24 × 1.25 = 30; Agility 18 × 0.8 = 14.4; (30 + 15) × 1.1 = 49.5.
    assert [sheet[key] for key in ("strength", "agility", "evasion", "tp_regen", "hp")] == [30, 14, 12, 6, 535]
    assert (attack["damage"].value, attack["accuracy"].value) == (50, 8)
    assert "Accuracy Down" in [part.label for part in attack["accuracy"].parts]


def test_a_buff_hides_no_problem():
    attack = {"type": "normal", "benefits": {"extra-damage": -5}}
    buffed = hero(statuses=[{"status": "stat-buff", "levels": 9, "choice": "strength"}], attacks={"a": attack})
    assert [problem.code for problem in buffed.sheet.problems] == ["out_of_range"]


def test_a_check_reaches_its_dc():
    player = hero({"enhanced-check": 1}, skills={"bluff": 5}, ability_choices={"enhanced-check": {"stat": "mental"}})
    assert player.offer("skill.bluff", dc=15).odds.chance == Fraction(11, 20)
    assert [player.do("skill.bluff", die, dc=15).success for die in (9, 10)] == [False, True]
    assert player.do("check.mental", 10).total == 14


@pytest.mark.parametrize(("abilities", "healed"), [({}, 100), ({"itemologist": 2}, 150), ({"absorption": 2}, 300)])
def test_a_spray_heals_and_is_used_up(abilities, healed):
    player = hero(abilities, ["healing-spray"])
    player.take(400)
    player.do("item.healing-spray")
    assert (player.pools["hp"], player.pools["tp"], player.character.gear) == (135 + healed, 1, {})


def test_megavitamins_cure_only_the_bad_and_have_three_doses():
    player = hero(items=["megavitamins"], statuses=[{"status": "slow"}, {"status": "armor-up"}])
    stock = []
    for _ in range(3):
        stock.append(player.offer("item.megavitamins").action.stock)
        player.do("item.megavitamins")
        player.do("clock.round")
    assert stock == ["3 uses left", "2 uses left", "1 use left"]
    assert (player.statuses, player.character.gear) == ({"armor-up": None}, {})


def test_a_force_field_soaks_up_500_and_stops_attacks():
    player = hero(items=["force-field"], attacks={"a": {}})
    player.do("item.force-field")
    assert "Switch it off" in player.offer("attack.a").unavailable
    player.take(450)
    assert player.pools["hp"] == 535
    player.take(80)
    assert (player.pools["hp"], player.character.gear) == (505, {})


def test_a_grab_bag_holds_three_items_by_the_books_numbers():
    player = hero(items=["grab-bag"])
    player.do("item.grab-bag", 2, 11, 2)
    assert {entry.item: entry.quantity for entry in player.character.gear.values()} == {"cube": 2, "pseudocube": 1}


def test_thrown_items_roll():
    player = hero(items=["cube", "pseudocube"])
    assert player.offer("item.pseudocube", save=4).odds.mean == 75
    assert player.do("item.cube", 1, evasion=18, defense=5).result == "Hit for 10"
