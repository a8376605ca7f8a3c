import pytest
from hypothesis import given, settings

from rules.battle.tactic import play_turn
from rules.documents import merge
from rules.play.playbook import NotNow
from rules.registry import games
from tests.rules.fighting import Fight
from tests.rules.strategies import documents
from tests.rules.systopia.duels import able, character, duel, lost, move


def test_agility_and_improved_initiative_set_the_order():
    foes = {"Rat": {"block": {"initiative": 20}}, "Slug": {"block": {"initiative": 2}}}
    fight = Fight("systopia", {"Ann": character(), "Cat": able("improved-initiative", 1)}, foes).start()
    assert fight.state.in_order() == ["Cat", "Rat", "Ann", "Slug"]


def test_close_range_needs_a_move_which_costs_tp():
    fight = Fight("systopia", {"Ann": character(a=move(), b=move("ranged"))}, {"Bob": character()})
    fight.start("Ann", together=False)
    assert fight.plan("Ann", "attack.b", "Bob").why_not_at("Bob") == ""
    with pytest.raises(NotNow, match="3 spaces away"):
        fight.do("Ann", "attack.a", "Bob")
    fight.move("Ann", 7)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert (fight.pools("Ann")["tp"], lost(fight, "Bob")) == (0, 34)


@pytest.mark.parametrize(("status", "tp"), [("armor-up", 2), ("movement-up", 3), ("slow", 2)])
def test_statuses_change_how_far_a_tp_goes(status, tp):
    fight = duel(character(play={"statuses": {"s": {"status": status}}}))
    fight.move("Ann", 5)
    assert fight.pools("Ann")["tp"] == tp


def test_a_battle_leaves_nothing_behind_and_its_exp_is_the_gms():
    fight = duel(character(a=move("melee", "-stationary", "-self-debuff")))
    fight.do("Ann", "attack.a", "Bob")
    fight.end_turn()
    fight.battle.finish()
    play = fight.battle["Ann"].character.play
    assert (play.turn, play.statuses, play.tp) == (None, {}, None)
    assert fight.battle.rules.spoils(fight.battle["Ann"], [fight.battle["Bob"]]).exp.value == 0


GAME = games()["systopia"]

seeded = settings(max_examples=30, derandomize=True)


def armed():
    """Draw any character, and give it one plain attack so that there is a fight."""
    return documents(GAME).map(lambda each: merge(each, {"build": {"attacks": {"jab": move("normal", name="Jab")}}}))


@seeded
@given(armed(), armed())
def test_any_two_characters_act_in_order_and_pay_for_each_attack(first, second):
    fight = Fight("systopia", {"Ann": first}, {"Bob": second})
    for unit in fight.state.units.values():
        unit.auto_defend = True
    fight.start()
    order = fight.state.in_order()
    assert fight.battle[order[0]].sheet["initiative"] >= fight.battle[order[1]].sheet["initiative"]
    for _ in range(4):
        if not (fight.battle.standing("party") and fight.battle.standing("foes")):
            break
        name, foe = sorted(order, key=lambda each: each != fight.state.turn)
        tp, theirs = fight.pools(name)["tp"], fight.health(foe)
        fight.battle.log.clear()
        assert tp <= 8
        play_turn(fight.battle, name)
        attacks = [entry.report for entry in fight.battle.log if entry.report and entry.report.total is not None]
        # A normal attack costs 2 TP, and only an attack hurts.
        assert fight.pools(name)["tp"] <= tp - 2 * sum(report.title == "Jab" for report in attacks)
        assert theirs - fight.health(foe) <= sum(max(report.total, 0) for report in attacks)
        fight.end_turn()
