import pytest

from tests.rules.saluna.blocks import block, duel, mage, set_health, skirmish, turn_to

TRAINER = block(abilities=["train", "hijack"], mind=1)


def sides(fight):
    return [(fight.state.units[name].side, fight.state.units[name].controller) for name in "BC"]


def test_trying_to_train_another_frees_the_first_even_on_a_failure():
    fight = duel(TRAINER, block(), block(level=6))
    fight.do("A", "ability.train", "B", faces=[1])
    assert sides(fight) == [("party", "A"), ("foes", None)]
    turn_to(fight).do("A", "ability.train", "C", faces=[5])
    assert (sides(fight), fight.statuses("B")) == ([("foes", None)] * 2, {})


def test_training_a_creature_back_sends_it_home():
    fight = duel(TRAINER, block(), TRAINER)
    fight.do("A", "ability.train", "B")
    turn_to(fight, "C").do("C", "ability.train", "B")
    assert (sides(fight), fight.statuses("B")) == ([("foes", None)] * 2, {})


@pytest.mark.parametrize(
    ("key", "target"),
    [("train", block(traits=["machine"])), ("train", {"build": {"race": "human"}}), ("hijack", block())],
)
def test_train_is_for_creatures_and_hijack_for_machines(key, target):
    assert duel(TRAINER, target).plan("A", f"ability.{key}", "B").why_not_at("B").startswith("Only a")


def test_players_are_not_told_an_unrevealed_creatures_level():
    fight = duel(TRAINER, block(level=37))
    fight.battle.unrevealed.add("B")
    fight.battle.change("B", {"play": {"round": 1}})
    fight.do("A", "ability.train", "B")
    entry = fight.battle.log[-1]
    assert ("37" in str(entry.report), "37" in str(entry.public_report)) == (True, False)


@pytest.mark.parametrize(("choice", "money", "potions"), [("1", 0, 1), ("credits", 15, 2), ("nothing", 0, 2)])
def test_a_thief_takes_one_of_a_stack_or_credits(choice, money, potions):
    victim = block(level=3)
    victim["block"]["gear"] = {"g": {"item": "potion", "quantity": 2}}
    fight = duel(block(abilities=["steal"], speed=2), victim)
    fight.do("A", "ability.steal", "B", faces=(4, 4))
    fight.judge(choice)
    assert (fight.battle.members["A"].money, fight.battle["B"].character.gear["g1"].quantity) == (money, potions)


def test_a_borrowed_ability_takes_no_slot_earns_the_exp_and_lasts_until_a_rest():
    hero = {"build": {"abilities": {"monster-skill": {"exp": 10}}}}
    fight = skirmish(hero, block(abilities=["double-strike"], power=0))
    fight.do("A", "ability.monster-skill", "B")
    turn_to(fight, "B").do("B", "attack.double-strike", "A", faces=[1] * 4)
    fight.battle.finish()
    battle, playbook = fight.battle, fight.battle.rules.playbook
    assert battle["A"].character.build.abilities["monster-skill"].exp == 18
    assert (battle["A"].sheet.budgets["equipment_slots"].spent, fight.statuses("B")) == (1, {})
    assert playbook.action(battle["A"], "attack.double-strike")
    battle.happen("A", "Rest", lambda scene: playbook.pass_time(scene, "rest"))
    assert playbook.action(battle["A"], "attack.double-strike") is None


def test_a_new_mark_replaces_the_old():
    fight = duel(block(abilities=["monster-skill"]), block(), block())
    for name in "BC":
        turn_to(fight).do("A", "ability.monster-skill", name)
    assert [list(fight.statuses(name)) for name in "BC"] == [[], ["marked"]]


def test_one_avatar_answers_in_a_battle_and_leaves_when_its_summoner_falls():
    fight = skirmish(mage(also=["astral-pact"]))
    for choice in ("nothing", "ice"):
        turn_to(fight).do("A", "ability.astral-pact")
        fight.judge(choice)
    (avatar,) = fight.state.summoned
    assert [fight.battle[avatar].sheet[key] for key in ("health", "power", "critical")] == [20, 2, 3]
    assert "Summons" in turn_to(fight).plan("A", "ability.astral-pact").why_not()
    set_health(turn_to(fight, "B"), A=1).do("B", "attack", "A", faces=(5, 1))
    assert list(fight.state.units) == ["A", "B"]


def test_each_action_is_found_by_its_key_alone():
    battle = duel(mage("shuriken", "potion", "miner", "rifle", white=4, red=4, also=["mummer", "astral-pact"])).battle
    playbook, combatant = battle.rules.playbook, battle["A"]
    for action in playbook.actions(combatant):
        assert type(playbook.action(combatant, action.key)) is type(action)
    assert [playbook.action(combatant, key) for key in ("spell.ra-ify", "spell.fire", "attack.bushido", "item.g0")] == [
        None
    ] * 4
