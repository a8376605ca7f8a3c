from itertools import product
from random import Random
from typing import get_args

import pytest

from rules.crystallix.catalog.modifiers import TAKE_ANY_ARITHMETIC, CrystallixModifier
from rules.crystallix.gm.homebrew import Bonuses, GearModifier
from rules.fields import MAX_NUMBER
from rules.play.playbook import NotNow
from rules.registry import games
from rules.validation import Malformed
from tests.rules.crystallix.characters import fight_under, foe, quester, values

GAME = games()["crystallix"]
AMOUNTS = (0, 0, 1, 40, MAX_NUMBER)
FIELDS = {
    "item": {
        **dict.fromkeys(("damage", "accuracy", "healing"), AMOUNTS),
        **dict.fromkeys(("price", "charges"), (None, *AMOUNTS)),
        "agi": (0, 1, 100),
        "cures": (False, True),
    },
    "gear": {
        "kind": ("weapon", "armor", "spellbook", "time-device", "crystal", "equipment"),
        "price": (None, *AMOUNTS),
        "bonuses": [dict.fromkeys(Bonuses.model_fields, bonus) for bonus in (-MAX_NUMBER, -3, 0, 5, MAX_NUMBER)],
    },
    "skill": {"stat": ("health", "flux", "agility", "versatility", "magic", "tech", "dodge", "react")},
    "spell": {
        "school": tuple(GAME.ruleset().catalog.schools),
        "allocation": AMOUNTS,
        "agi": (1, 3, 100),
        "effect": ("damage_one", "damage_all", "heal", "as_described"),
        **dict.fromkeys(("power", "accuracy"), (0, 33, 9999)),
    },
}


def brew(kind, /, **recipe):
    """The hero "A" has it, as "hb-x", and faces "X" and "Y"."""
    ruleset = GAME.ruleset(None, {kind: {"hb-x": {"name": "Brew", **recipe}}})
    held = {"gear": {"g": {"item": "hb-x", "equipped": kind == "gear"}}}
    fields = {"skill": {"skills": {"hb-x": 4}}, "spell": {"spells": {"hb-x": {}}}}.get(kind, held)
    attack = {"weapons": ["g"]} if recipe.get("kind") == "weapon" else {}
    hero = quester(attack, play={"hp": 100}, statuses={"stun": {}}, **fields)
    return fight_under(ruleset, hero, X=foe(), Y=foe())


def check_use(fight, action):
    """It is refused if its user is down or short of AGI, and otherwise takes just its cost."""
    left, cost = fight.pools("A")["agi"], action.costs(action.usual_answers()).get("agi", 0)
    targets = "XY"[: fight.plan("A", action.key).aim.most_targets]
    if cost > left or not fight.health("A"):
        with pytest.raises(NotNow, match="AGI" if fight.health("A") else "down"):
            fight.do("A", action.key, *targets)
        return
    report = fight.do("A", action.key, *targets)
    assert report.result
    assert fight.pools("A")["agi"] == left - cost
    assert all(0 < len(line) < 400 for line in report.lines)


@pytest.mark.parametrize("kind", FIELDS)
def test_any_recipe_can_be_played(kind):
    pick = Random(kind).choice
    for _ in range(25):
        recipe = {key: pick(options) for key, options in FIELDS[kind].items()}
        fight = brew(kind, description=pick(("", "word " * 9000)), **recipe)
        for action in list(fight.battle.rules.playbook.actions(fight.battle["A"])):
            odds = action.odds(action.usual_answers())
            assert not odds or not odds.distribution or (sum(odds.distribution.values()) == 1 and float(odds.mean) >= 0)
            if action.key.endswith((".g", ".hb-x", "attack.a")):
                check_use(fight, action)
        assert fight.forecast(1).won in (0, 1)
        assert fight.end_turn() != "A" or fight.health("X") == fight.health("Y") == 0


@pytest.mark.parametrize(("accuracy", "faces", "lost"), [(0, [], 80), (20, [51], 80), (20, [50], 40)])
def test_an_item_that_harms(accuracy, faces, lost):
    fight = brew("item", damage=80, accuracy=accuracy, healing=5, agi=3, charges=2)
    assert fight.plan("A", "item.g", "X").odds("X").chance * 2 == (1 if accuracy else 2)
    fight.do("A", "item.g", "X", faces=faces)
    assert (fight.health("X"), fight.pools("A")["agi"]) == (1000 - lost, 9)
    fight.do("A", "item.g", "X")
    assert not fight.battle["A"].character.gear


@pytest.mark.parametrize(
    ("recipe", "hp", "statuses"), [({"healing": 70}, 170, {"stun": 1}), ({"cures": True}, 100, {})]
)
def test_an_item_that_helps(recipe, hp, statuses):
    fight = brew("item", **recipe)
    fight.do("A", "item.g", "A")
    assert (fight.health("A"), fight.statuses("A")) == (hp, statuses)


def test_gear_gives_its_bonuses():
    sheet = brew("gear", kind="weapon", bonuses={"damage": 15, "accuracy": 5, "hp": 30}).battle["A"].sheet
    assert (*values(sheet.attacks["a"].stats, "damage", "accuracy"), sheet["hp"]) == (65, 55, 530)
    assert brew("gear", kind="spellbook", bonuses={"spells": 3}).battle["A"].sheet.budgets["spellbook"].total == 3


def test_gear_lists_its_kind_and_bonuses():
    homebrew = {"gear": {"hb-x": {"name": "Mail", "kind": "armor", "bonuses": {"dodge": -2}}}}
    assert GAME.ruleset(None, homebrew).items["hb-x"].facts() == [("Kind", "Armor"), ("Bonuses", "dodge −2")]


def test_a_skill_adds_its_ranks_to_its_stat():
    assert brew("skill", stat="tech").plan("A", "skill.hb-x").action.figures[0].value == 64


def test_a_spell_does_what_its_fields_say():
    fight = brew("spell", effect="damage_all", power=150, accuracy=20, agi=5, allocation=7)
    fight.do("A", "spell.hb-x", "X", "Y", faces=[51, 50])
    assert (fight.health("X"), fight.health("Y"), fight.pools("A")["agi"]) == (850, 925, 7)
    assert fight.battle["A"].sheet.budgets["allocation"].spent == 17
    fight = brew("spell", effect="heal", power=250)
    fight.do("A", "spell.hb-x", "A")
    assert fight.health("A") == 350
    fight = brew("spell", effect="as_described", description="It rains.")
    assert fight.do("A", "spell.hb-x").lines[0] == "It rains."
    fight.judge("blind")
    assert (fight.statuses("X"), fight.statuses("Y")) == ({"blind": 1}, {})


@pytest.mark.parametrize("recipe", [{"school": "lost"}, {"agi": 0}])
def test_a_spell_needs_a_school_and_some_agi_to_amplify(recipe):
    with pytest.raises(Malformed):
        brew("spell", **recipe)


def test_a_spell_or_item_can_deny_a_defence_and_raise_its_roll():
    homing = {"m": {"stat": "target_dodge", "operation": "forbid"}}
    assert brew("spell", modifiers=homing).plan("A", "spell.hb-x", "X").odds("X").distribution == {100: 1}
    fight = brew("item", damage=80, accuracy=20, modifiers={"m": {"stat": "roll", "value": 10}})
    assert fight.plan("A", "item.g", "X").odds("X").chance * 100 == 60
    assert fight.do("A", "item.g", "X", faces=[41]).total == 80


def test_gear_has_modifiers_and_says_what_they_are():
    modifiers = {
        "a": {"stat": "damage", "operation": "multiply", "value": 2},
        "b": {"stat": "dodge", "operation": "forbid"},
    }
    fight = brew("gear", kind="armor", modifiers=modifiers)
    assert (fight.battle["A"].sheet["dodge"], fight.do("A", "attack.a", "X", faces=[100]).total) == (0, 120)
    assert fight.battle.rules.playbook.rules.items["hb-x"].description == "Modifiers: Damage × 2, No Dodge."


@pytest.mark.parametrize("modifier", [{"stat": "repeat_die"}, {"stat": "block"}, {"operation": "forbid"}])
def test_a_modifier_that_is_unsafe_or_could_do_nothing_is_refused(modifier):
    with pytest.raises(Malformed):
        brew("gear", modifiers={"m": modifier})


@pytest.mark.parametrize(
    "stat", sorted(set(get_args(GearModifier.model_fields["stat"].annotation)) - CrystallixModifier.only_forbidden)
)
def test_no_pile_of_modifiers_breaks_a_sheet_or_a_fight(stat):
    operations = ("add", "multiply", "divide", "set", "at_most") if stat in TAKE_ANY_ARITHMETIC else ("add",)
    for operation, value in product(operations, (-1000, 0, 1000)):
        pile = {f"m{place}": {"stat": stat, "operation": operation, "value": value} for place in range(121)}
        fight = brew("gear", kind="armor", modifiers=pile)
        sheet = fight.battle["A"].sheet
        numbers = (sheet["dodge"], *values(sheet.attacks["a"].stats, "damage", "accuracy", "agi"))
        assert all(0 <= each <= MAX_NUMBER for each in numbers)
        check_use(fight, fight.plan("A", "attack.a").action)
        for choice in fight.plan("Y", "attack.a", "A").defence("A").choices:
            assert 0 <= fight.plan("Y", "attack.a", "A").odds("A", choice.value).mean <= 50
        fight.end_turn()
        assert 0 <= fight.health("A") <= 500
