import icepool
import pytest

from rules.play.playbook import NotNow
from rules.registry import games
from tests.rules.fighting import Fight


def foe(**block):
    return {"block": block}


def skirmish(other=None, **build):
    return Fight("soluna", {"Ann": {"build": build}}, {"Bob": other or foe()}).start("Ann")


def test_the_highest_dexterity_goes_first_and_there_is_no_forecast():
    party = {"Ann": {"build": {"origin": {"dexterity": 2}}}}
    fight = Fight("soluna", party, {"Ox": foe(dexterity=1), "Cat": foe(dexterity=4)}).start()
    assert [fight.state.turn, fight.end_turn(), fight.end_turn(), fight.end_turn()] == ["Cat", "Ann", "Ox", "Cat"]
    assert not fight.battle.rules.has_forecast


def test_an_opposed_roll_uses_the_targets_own_dice():
    watcher = foe(skills={"s": {"skill": "perception", "dice": 2, "bonus": 1}})
    fight = skirmish(watcher, skills={"stealth": 2})
    chance = (3 @ icepool.d6 > 2 @ icepool.d6 + 1).probability(True)
    assert fight.plan("Ann", "opposed.stealth").odds("Bob").chance == chance
    wins = [fight.do("Ann", "opposed.stealth", "Bob", faces=[3, 3, last, 4, 4]).success for last in (3, 4)]
    assert wins == [False, True]


def test_a_check_asks_for_its_challenge():
    fight = skirmish()
    assert [prompt.key for prompt in fight.battle.rules.asks(fight.plan("Ann", "check.mind").action)] == ["challenge"]
    assert fight.do("Ann", "check.mind", faces=[4], challenge=3).success


def test_a_trip_must_beat_five_and_first_aid_steadies_the_dying():
    fight = skirmish()
    for die, statuses in ((5, {}), (6, {"prone": None})):
        fight.do("Ann", "task.trip", "Bob", faces=[die])
        assert fight.statuses("Bob") == statuses
        fight.end_turn()
        fight.end_turn()
    fight.battle.happen("Bob", "Damage", lambda scene: fight.battle.rules.playbook.hurt(scene, scene.actor, 11))
    assert "dying" in fight.statuses("Bob")
    fight.do("Ann", "task.treat", "Bob", faces=[6])
    assert "dying" not in fight.statuses("Bob")


def test_sunder_needs_something_to_strike():
    fight = skirmish({"gear": {"w": {"kind": "weapon", "equipped": True}}}, skills={"sunder": 4})
    with pytest.raises(NotNow, match="no shield"):
        fight.do("Ann", "sunder.shield", "Bob")
    fight.do("Ann", "sunder.weapon", "Bob", faces=[6] * 5)
    assert fight.battle["Bob"].character.gear["w"].hardness_lost == 1


def test_every_action_that_has_a_place_can_be_taken():
    for sample in games()["soluna"].samples.values():
        sides = {"Ann": sample.document()}, {"Bob": sample.document()}
        battle = Fight("soluna", *sides).battle
        rules, ann = battle.rules, battle["Ann"]
        for action in rules.playbook.actions(ann):
            fight = Fight("soluna", *sides).start("Ann")
            if rules.aim(ann, action, action.usual_answers()):
                assert not action.key.startswith(("craft.", "level-up.", "repair."))
                plan = fight.plan("Ann", action.key, "Bob")
                if not plan.why_not() and not plan.why_not_at("Bob"):
                    fight.do("Ann", action.key, "Bob")


@pytest.mark.parametrize(("exp", "levels", "gain"), [(0, [3, 3, 3], 6), (400, [3, 8], 3)])
def test_each_foe_is_worth_the_difference_in_level(exp, levels, gain):
    foes = {f"Foe {place}": foe(level=level) for place, level in enumerate(levels)}
    battle = Fight("soluna", {"Ann": {"build": {"exp": exp}}}, foes).battle
    assert battle.rules.spoils(battle["Ann"], [battle[name] for name in foes]).exp.value == gain
