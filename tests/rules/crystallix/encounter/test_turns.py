"""Turn order, the turn's AGI and actions, rows, and how long statuses last."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import duel, foe, quester, special
from tests.rules.fighting import Fight


def turn_left(fight, name):
    return fight.pools(name)["agi"], fight.pools(name)["actions"]


def test_initiative_is_a_die_of_raw_agility_and_the_highest_goes_first():
    fight = Fight("crystallix", {"A": quester()}, {"B": foe(initiative=30)})
    fight.faces[:] = [12, 1, 13, 1]
    fight.start()
    assert [each.report.rolls[0].sides for each in fight.battle.log] == [100, 30]
    assert fight.state.in_order() == ["B", "A"]


def test_the_books_average_attack_takes_3_agi_and_an_action():
    fight = duel(quester(special({"damage": 3}), stats={"agility": 20}), foe())
    fight.do("A", "attack.a", "B")
    assert turn_left(fight, "A") == (1, 1)
    with pytest.raises(NotNow):
        fight.do("A", "attack.a", "B")
    fight.end_turn()
    assert turn_left(fight, "A") == (4, 2)


def test_a_parry_rules_out_a_full_turn_spell_on_the_next_turn_only():
    fight = duel(foe(), quester(spells={"laguz": {}}))
    fight.do("A", "attack.a", "B")
    fight.defend("B", "parry-a")
    fight.end_turn()
    assert "AGI" in fight.plan("B", "spell.laguz", "A").why_not()
    fight.end_turn()
    fight.end_turn()
    assert not fight.plan("B", "spell.laguz", "A").why_not()


def test_closing_to_melee_is_a_utility_action():
    fight = duel(quester(spells={"ele": {}}), foe(), together=False)
    assert not fight.plan("A", "spell.ele", "B").why_not_at("B")
    with pytest.raises(NotNow, match="3 rows away"):
        fight.do("A", "attack.a", "B")
    fight.move("A", 3)
    assert turn_left(fight, "A") == (11, 2)
    assert fight.do("A", "attack.a", "B", faces=[100]).total == 60


@pytest.mark.parametrize("attack", [{"range": "long"}, special({"range": 1, "damage": 1})])
def test_a_ranged_attack_reaches_the_back_row(attack):
    assert duel(quester(attack), foe(), together=False).do("A", "attack.a", "B", faces=[100]).success


def test_blind_spoils_one_turn_even_of_someone_who_has_had_this_rounds():
    fight = duel(foe(accuracy=40), quester(special({"status-blind": 1, "range": 1}, source="tech")))
    fight.end_turn()
    fight.do("B", "attack.a", "A", faces=[100])
    accuracies = []
    for _ in range(2):
        fight.end_turn()
        accuracies.append(fight.battle["A"].sheet.attacks["a"].stats["accuracy"].value)
        fight.end_turn()
    assert accuracies == [30, 40]


def test_slowdown_takes_from_the_next_turn_once():
    fight = duel(quester(special({"status-slowdown": 1, "range": 1})), foe(agi=15, actions=3))
    fight.do("A", "attack.a", "B", faces=[100])
    turns = []
    for _ in range(2):
        fight.end_turn()
        turns.append(turn_left(fight, "B"))
        fight.end_turn()
    assert turns == [(5, 2), (15, 3)]


def test_corrode_bites_as_its_bearers_turn_ends():
    fight = duel(quester(special({"status-corrode": 1, "range": 1}, damage_share=90)), foe())
    fight.do("A", "attack.a", "B", faces=[100])
    healths = []
    for _ in range(4):
        fight.end_turn()
        healths.append(fight.health("B"))
    assert healths == [910, 880, 880, 880]


def test_defend_covers_the_enemys_turn_and_no_more():
    fight = duel(quester(special({"defend": 1, "focus": 1}, self_buff=True)), foe())
    fight.do("A", "attack.a")
    fight.end_turn()
    assert fight.pools("A")["extra_blocks"] == 10
    fight.end_turn()
    assert not fight.statuses("A")


def test_regen_heals_three_times():
    fight = duel(quester(special({"regen": 1, "range": 1}, source="tech", self_buff=True), play={"hp": 100}), foe())
    fight.do("A", "attack.a")
    for _ in range(10):
        fight.end_turn()
    assert fight.health("A") == 100 + 3 * 15


@pytest.mark.parametrize("turns_before", [0, 3])
def test_ward_on_an_ally_lasts_until_its_casters_next_turn(turns_before):
    fight = Fight("crystallix", {"A": quester(spells={"ward": {}}), "C": quester()}, {"B": foe()}).start("A", "C", "B")
    for _ in range(turns_before):
        fight.end_turn()
    fight.do("A", "spell.ward", "C")
    warded = [(fight.end_turn(), "ward" in fight.statuses("C")) for _ in range(4)]
    assert warded == [("C", True), ("B", True), ("A", False), ("C", False)]


def test_a_buff_from_before_the_battle_lasts_for_round_1():
    assert duel(quester(statuses={"kenaz": {}}), foe()).statuses("A") == {"kenaz": 1}


def test_a_super_waits_for_round_3_and_stationary_then_costs_two_turns():
    fight = duel(quester({"type": "super", "requirement": "stationary"}), foe())
    ready = []
    for round_number in range(1, 7):
        ready.append(not fight.plan("A", "attack.a", "B").why_not())
        if round_number == 3:
            fight.do("A", "attack.a", "B")
            with pytest.raises(NotNow, match="Stationary"):
                fight.move("A", 2)
        fight.end_turn()
        fight.end_turn()
    assert ready == [False, False, True, False, False, True]


def test_exp_for_a_battle_is_left_to_the_gm():
    battle = duel(quester(), foe(exp=450)).battle
    exp = battle.rules.spoils(battle["A"], [battle["B"]]).exp
    assert exp.value == 0
    assert "450" in exp.remark
