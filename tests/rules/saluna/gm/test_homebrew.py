from fractions import Fraction
from random import Random

import pytest

from rules.battle.actions import Plan, declare
from rules.battle.tactic import play_turn
from rules.play.actions import Intent
from rules.registry import games
from rules.validation import Malformed
from tests.rules.fighting import Fight
from tests.rules.saluna.outfits import equipped, mastered

GAME = games()["saluna"]
CATALOG = GAME.ruleset().catalog
STURDY = {"name": "Charm", "kind": "item", "equipped": True, "bonuses": {"health": 30}}


def brew(**recipes):
    """Each has the key `own-<kind>`."""
    return {kind: {f"own-{kind}": {"name": kind.title(), **fields}} for kind, fields in recipes.items()}


def table(homebrew, abilities=None, gear=None, house=None):
    """A has the homebrew and acts first. Everyone has 40 Health, and only A has Mind."""
    fight, ruleset = Fight("saluna", {}, {}), GAME.ruleset(house, homebrew)
    fight.battle.rules = GAME.battle_rules(GAME.playbook(ruleset))
    hero = {"build": {"abilities": abilities or {}}, "gear": {"charm": STURDY} | (gear or {})}
    foe = {"gear": {"charm": STURDY | {"bonuses": {"health": 30, "mind": -1}}}}
    for name, side, document in (("A", "party", hero), ("B", "foes", foe), ("C", "foes", foe)):
        fight.battle.add(name, side, GAME.parse(document | {"name": name}), ruleset, auto_defend=True)
    return fight.start("A", "B", "C")


def guide_of(fight):
    member = fight.battle.members["A"]
    return GAME.guide(member.fighter.character, member.ruleset, member.fighter.sheet)


def keys(fight):
    return [action.key for action in fight.battle.rules.playbook.actions(fight.battle["A"])]


def any_homebrew(random):
    def some(*values):
        return random.choice(values)

    def effect():
        dice = {key: some(0, 0, 1, 10) for key in ("damage_dice", "healing_dice")}
        named = {"element": some(None, *CATALOG.elements), "status": some(None, *CATALOG.statuses)}
        return (
            dice
            | named
            | {
                "targets": some("one", "self", "allies", "enemies"),
                "sides": some(2, 20),
                "status_percent": some(1, 100),
            }
        )

    def gear():
        dice = {key: some(-10, 0, 0, 1, 10) for key in ("power", "toughness", "mind", "speed")}
        return {
            "price": some(None, 0, 10**9),
            "bonuses": dice | {"health": some(-100, *[0] * 8, 100), "casting_range": some(-100, 0, 100)},
        }

    grants = {key: some(-100, 0, 0, 100) for key in ("attack_bonus", "defense_bonus", "magic_bonus")}
    return brew(
        item={"price": some(None, 0, 5), "charges": some(None, 0, 1, 10**9), "effect": effect()},
        weapon=gear()
        | {
            "family": some(*CATALOG.weapon_families),
            "range": some(None, 100),
            "critical": some(None, 6),
            "no_shield": some(True, False),
        },
        armor=gear() | {"kind": some("armor", "shield"), "size": some("small", "large")},
        ability={
            "type": some("militant", "adept", "tech"),
            "check": some("power", "toughness", "mind", "speed"),
            "needs": some(None, *CATALOG.abilities),
            "set_exp": some(None, 1, 100),
            "grants": grants,
        },
        spell={
            "school": some(*CATALOG.schools),
            "number": some(1, 1, 24),
            "offensive": some(True, False),
            "effect": effect(),
        },
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_homebrew_loads_and_plays(seed):
    homebrew = any_homebrew(Random(seed))
    abilities = mastered(f"{homebrew['spell']['own-spell']['school']}-arts-4") | {"own-ability": {}}
    gear = equipped("own-weapon", "own-armor") | {
        key: {"item": key} for key in ("own-item", "ammo-clip", "arrow-quiver")
    }
    fight = table(homebrew, abilities, gear)
    guide = guide_of(fight)
    assert "own-ability" in guide.tree
    assert all(guide.current_options(path) for path in ("gear", "abilities"))
    assert any(line.spell.key == "own-spell" for school in CATALOG.schools.values() for line in guide.spells(school))
    for key in (key for key in keys(fight) if "own" in key or key.startswith("attack")):
        battle, intent = table(homebrew, abilities, gear).battle, Intent(action=key)
        targets = ["B", "C"][: Plan.of(battle, "A", intent, []).aim.most_targets]
        plan = Plan.of(battle, "A", intent, targets)
        odds = plan.odds("B" if plan.targets else "A")
        assert not (odds and odds.distribution) or sum(odds.distribution.values()) == 1
        if not (plan.why_not() or plan.questions()):
            targets = ["A"] if any(plan.why_not_at(each, forced=True) for each in plan.targets) else targets
            declare(battle, "A", intent, targets, forced=True)
            battle.end_turn()
    play_turn(fight.battle, "A")


def test_gear_does_what_it_says():
    weapon = {"family": "polearm", "critical": 3, "bonuses": {"power": 4}}
    homebrew = brew(weapon=weapon, armor={"kind": "shield", "bonuses": {"toughness": 2, "health": 5}})
    fight = table(homebrew, mastered("counter-attack"), equipped("own-weapon", "own-armor"))
    sheet = fight.battle["A"].sheet
    assert [sheet[key] for key in ("power", "critical", "range", "toughness", "health")] == [5, 3, 2, 3, 45]
    assert {"stab-through", "shield-bash"} <= guide_of(fight).abilities.working.keys()


def test_an_item_hurts_every_foe_for_one_charge():
    effect = {"targets": "enemies", "damage_dice": 2, "sides": 4, "status": "slow", "status_percent": 30}
    fight = table(brew(item={"charges": 3, "effect": effect}), gear={"bomb": {"item": "own-item"}})
    fight.do("A", "item.bomb", "B", "C", faces=(1, 2, 30, 4, 4, 31))
    assert [(fight.health(name), fight.statuses(name)) for name in "BC"] == [(37, {"slow": 3}), (32, {})]
    assert fight.battle["A"].character.gear["bomb"].used == 1


def test_an_item_that_only_gives_a_bad_status_is_for_foes():
    fight = table(brew(item={"effect": {"status": "sleep"}}), gear={"dust": {"item": "own-item"}})
    assert fight.plan("A", "item.dust").aim.at == "foe"


def test_a_spell_that_hurts_and_heals_does_not_raise_whom_it_fells():
    fight = table(brew(spell={"effect": {"damage_dice": 2, "healing_dice": 1, "sides": 20}}), mastered("black-arts-1"))
    assert fight.plan("A", "spell.own-spell", "B").odds("B").mean == 21
    fight.do("A", "spell.own-spell", "B", faces=(1, 20, 20))
    assert fight.health("B") == 0


def test_a_spell_with_no_numbers_shows_its_description():
    fight = table(brew(spell={"description": "A fog rises."}), mastered("black-arts-1"))
    assert fight.do("A", "spell.own-spell", "B").lines == ["A fog rises."]


@pytest.mark.parametrize(("art", "known"), [("white-arts-1", False), ("white-arts-2", True), ("black-arts-2", False)])
def test_a_spell_comes_with_its_tier(art, known):
    fight = table(brew(spell={"school": "white", "number": 7}), mastered(art))
    line = next(line for line in guide_of(fight).spells(CATALOG.schools["white"]) if line.spell.key == "own-spell")
    assert line.known == ("spell.own-spell" in keys(fight)) == known


def test_an_ability_hangs_in_the_tree_adds_to_totals_and_trains():
    ability = {"needs": "potency", "check": "speed", "set_exp": 5, "grants": {"attack_bonus": 2}}
    fight = table(brew(ability=ability), mastered("potency") | {"own-ability": {}})
    assert "own-ability" in [branch.key for branch in guide_of(fight).tree["potency"].branches]
    assert fight.plan("A", "ability.own-ability", difficulty=5).odds("A").chance == Fraction(2, 6)
    fight.do("A", "ability.own-ability", difficulty=5, faces=[5])
    hero = fight.battle["A"]
    assert (hero.sheet["attack_bonus"], hero.character.build.abilities["own-ability"].exp) == (3, 5)


def test_an_ability_cannot_need_itself():
    with pytest.raises(Malformed):
        GAME.ruleset(None, brew(ability={"needs": "own-ability"}))


def test_what_is_retired_is_no_longer_offered():
    homebrew = brew(ability={"retired": True}, spell={"retired": True}, item={"retired": True, "price": 5})
    fight = table(homebrew, mastered("black-arts-1", "craft"), house={"ability_price": 10})
    actions = list(fight.battle.rules.playbook.actions(fight.battle["A"]))
    offered = [choice.value for action in actions for prompt in action.asks for choice in prompt.choices]
    assert {"potency", "potion"} <= set(offered)
    assert not [key for key in (*offered, *keys(fight)) if "own" in key.split("-")[0]]
    assert guide_of(fight).tree["own-ability"].state == "locked"
    assert guide_of(table(homebrew, {"own-ability": {}})).tree["own-ability"].state == "training"
