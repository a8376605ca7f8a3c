from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import left, player, special, weapon

# A special with no Damage or Accurate module has 50 of each, so against Dodge 50 it hits from 51.
EVEN = {"rating": 50}


@pytest.mark.parametrize(("roll", "hit", "damage"), [(34, True, 70), (33, False, 23), (1, False, 0)])
def test_the_books_a40d20_hits_from_34_and_a_dodge_takes_the_roll_as_chip(roll, hit, damage):
    attacker, target = player({"damage_share": 60}), player()
    report = attacker.do("attack.a", roll, target=target)
    assert (report.success, report.total, target.pools["hp"]) == (hit, damage, 500 - damage)
    assert left(attacker, "agi", "actions") == (11, 2)


@pytest.mark.parametrize("defense", ["dodge", "parry", "block", "none"])
def test_the_odds_are_those_of_rolling_every_face(defense):
    attack = special({"multi-hits": 2, "pierce": int(defense == "parry")}, source="magitek")
    faces = range(1, 76 if defense == "block" else 101)
    reports = [player(attack).do("attack.a", face, defense=defense) for face in faces]
    odds = player(attack).offer("attack.a", defense=defense).odds
    assert odds.chance == Fraction(sum(each.success for each in reports), len(faces))
    assert odds.mean == Fraction(sum(each.total for each in reports), len(faces))


def test_a_turn_runs_out_of_actions_until_the_next_round():
    attacker = player()
    for _ in range(3):
        attacker.do("attack.a", 50)
    with pytest.raises(NotNow, match="Actions"):
        attacker.do("attack.a", 50)
    attacker.do("clock.round")
    assert left(attacker, "agi", "actions") == (12, 3)


@pytest.mark.parametrize(
    ("weapons", "amplify", "agi", "damage"),
    [([], "damage-2", 2, 120), ([], "damage-4", 4, 240), (["w"], "damage-2", 4, 130), (["w"], "accuracy-4", 8, 65)],
)
def test_amplifying_a_normal_costs_double_with_a_weapon(weapons, amplify, agi, damage):
    attacker = player({"weapons": weapons}, gear={"w": weapon(5, 15, equipped=True)})
    assert (attacker.do("attack.a", 99, amplify=amplify).total, attacker.pools["agi"]) == (damage, 12 - agi)


def test_a_swing_at_three_splits_the_damage_and_loses_5_accuracy():
    # a45d55 misses up to 55.
    report = player({"targets": 3}).do("attack.a", 56, 55, 100, targets=3, rating=55)
    assert report.total == 20 + 11 + 20


def test_drawing_a_third_weapon_takes_1_agi_and_puts_one_away():
    gear = {"x": weapon(equipped=True), "y": weapon(equipped=True, order=1), "z": weapon(order=2)}
    attacker = player({"weapons": ["z"]}, gear=gear)
    attacker.do("attack.a", 50)
    assert [key for key, entry in attacker.character.gear.items() if entry.equipped] == ["x", "z"]
    assert attacker.pools["agi"] == 10


def test_leaving_the_weapon_out_gives_its_agi_back():
    attacker = player(special({"weapon": 1, "range": 1}, weapons=["w"]), gear={"w": weapon(0, 15, equipped=True)})
    assert (attacker.do("attack.a", 99, weapon="without").total, attacker.pools["agi"]) == (50, 11)


@pytest.mark.parametrize(("roll", "hits"), [(75, 1), (76, 2), (80, 2), (81, 3)])
def test_multi_hits_strike_again_in_the_top_of_the_success_range(roll, hits):
    assert player(special({"multi-hits": 2})).do("attack.a", roll, **EVEN).total == 50 * hits


@pytest.mark.parametrize(("roll", "statuses"), [(51, {"blind": 1}), (76, {"blind": 1, "stun": 1}), (50, {})])
def test_a_tech_status_needs_a_hit_and_any_other_the_top_half(roll, statuses):
    attack = special({"status-stun": 1, "status-blind": 1}, source="magitek")
    target = player(stats={"dodge": 160})
    player(attack).do("attack.a", roll, target=target)
    assert target.statuses == statuses


def test_weaken_takes_a_block_point():
    target = player()
    player(special({"status-weaken": 1, "range": 1}, source="tech")).do("attack.a", 90, target=target)
    assert target.pools["block_points"] == 1


def test_an_attack_of_more_agi_than_a_turn_has_is_wound_up_first():
    attacker = player(special({"damage": 15}))
    assert "Wind up 3 more AGI" in attacker.offer("attack.a").unavailable
    attacker.do("wind-up")
    attacker.do("clock.round")
    assert attacker.do("attack.a", 99).total == 50 + 15 * 50
    assert (attacker.pools["agi"], attacker.statuses) == (9, {})


def test_a_self_buff_needs_no_roll_and_lasts_a_round():
    buffer = player(attacks={"a": {}, "b": special({"focus": 1, "flex": 1, "fury": 1}, self_buff=True)})
    buffer.do("attack.b")
    assert [stat.value for stat in buffer.offer("attack.a").action.figures] == [60 + 25 + 50, 50 + 25]
    buffer.do("attack.a", 50)
    assert left(buffer, "hp", "agi") == (480, 9)
    buffer.do("clock.round")
    assert buffer.offer("attack.a").action.figures[0].value == 60


def test_an_avatar_attacks_once_in_each_of_its_rounds_and_the_fifth_module_doubles_its_last():
    summoner = player(special({"summon": 5}), stats={"magic": 10, "tech": 0})
    summoner.do("attack.a", 99)
    assert summoner.offer("avatar").unavailable
    dealt = []
    for _ in range(10 // 5):
        summoner.do("clock.round")
        dealt.append(summoner.do("avatar", 99).total)
        assert summoner.offer("avatar").unavailable
    summoner.do("clock.round")
    assert (dealt, summoner.statuses) == ([5, 10], {})
