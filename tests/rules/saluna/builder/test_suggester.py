import pytest

from rules.registry import games
from rules.roles import all_rounder
from rules.suggesting.suggestions import best_uses, finished, suggester_for
from tests.rules import suggesting

GAME = games()["saluna"]
HUMAN = {"race": "human", "human_bonus": "equipment_slots", "job": "militant"}


def suggest(role, build=None, gear=None, ruleset=None, **options):
    return suggesting.suggest("saluna", role, {"build": build or {}, "gear": gear or {}}, ruleset, **options)


def equipped(character):
    return {each.item for each in character.gear.values() if each.equipped}


@pytest.mark.parametrize("retired", [False, True])
def test_strong_homebrew_is_taken_unless_it_is_retired(retired):
    homebrew = {
        "weapon": {"own-blade": {"name": "Sunblade", "price": 10, "bonuses": {"power": 6}, "retired": retired}},
        "ability": {"own-fury": {"name": "Fury", "grants": {"attack_bonus": 20}, "retired": retired}},
    }
    done, _ = suggest("sellsword", HUMAN, ruleset=GAME.ruleset(None, homebrew))
    assert ("own-blade" in equipped(done), "own-fury" in done.build.abilities) == (not retired, not retired)


@pytest.mark.parametrize(("role", "art"), [("black-mage", "black-arts-1"), ("white-mage", "white-arts-1")])
def test_a_mage_starts_its_own_art(role, art):
    assert art in suggest(role)[0].build.abilities


def test_a_sharpshooter_has_something_to_fire():
    done, _ = suggest("sharpshooter")
    assert {each.item for each in done.gear.values()} & {"arrow-quiver", "ammo-clip"}
    assert GAME.evaluate(done, GAME.ruleset()).notes == []


def test_an_ability_with_a_price_is_named_and_saved_for_but_not_given():
    ruleset = GAME.ruleset({"ability_price": 60})
    done, suggestion = suggest("black-mage", ruleset=ruleset)
    assert done.build.abilities == {}
    assert "Black Arts 1, to buy on the Abilities tab" in [each.pick for each in suggestion.reasons]
    assert suggestion.price <= 200 - 60
    assert GAME.evaluate(done, ruleset).budgets["equipment_slots"].left >= 1


def test_what_is_owned_is_put_to_use_without_money():
    build = HUMAN | {"abilities": {"potency": {"exp": 40, "equipped": False}}}
    done, suggestion = suggest("sellsword", build, {"old": {"item": "short-sword"}}, leave="points")
    potency = done.build.abilities["potency"]
    assert (done.gear["old"].equipped, potency.equipped, potency.exp, suggestion.price) == (True, True, 40, 0)


def test_a_player_is_left_the_rolls_and_an_npc_has_average_ones_and_mastery():
    player, npc = (suggest("sellsword", {"exp": 700}, leave=leave)[0].build for leave in ("draft", "npc"))
    assert [each.health for each in player.advances.values() if each.health] == []
    assert [each.exp for each in player.abilities.values() if each.exp] == []
    assert {level: each.health for level, each in npc.advances.items() if each.health} == {
        "2": 4,
        "4": 3,
        "6": 4,
        "8": 3,
    }
    # Level 8 is seven levels after the first.
    assert [each.exp for each in npc.abilities.values() if each.exp] == [100] * 7


def test_the_uses_of_a_fifth_level_are_perimeters():
    character = GAME.parse(suggest("sellsword", {"exp": 300})[0].document())
    character = GAME.parse(character.document() | {"build": character.document()["build"] | {"exp": 400}})
    uses = best_uses(suggester_for(GAME, GAME.ruleset(), character, GAME.roles["sellsword"], leave="points"))
    assert len(uses) == 3
    assert uses[0].patch == {"build": {"advances": {"5": {"perimeter": "power"}}}}


ODD = {
    "negative EXP": {"build": {"exp": -500}},
    "unknown keys": {
        "build": {"race": "gnome", "job": "bard", "abilities": {"juggling": {}}},
        "gear": {"g": {"item": "lute", "equipped": True}},
    },
    "wrong advances": {"build": {"exp": 400, "advances": {"3": {"perimeter": "power"}, "5": {"health": 9}}}},
    "too much in hand": {"gear": {f"g{each}": {"item": "bow", "equipped": True} for each in range(4)}},
    "no room for more gear": {"gear": {f"g{each}": {"item": "miner"} for each in range(500)}},
    "no Health": {"gear": {"g": {"kind": "item", "equipped": True, "bonuses": {"health": -99}}}},
    "a billion dice": {"gear": {"g": {"kind": "item", "equipped": True, "bonuses": {"power": 10**9, "mind": 10**9}}}},
}


@pytest.mark.parametrize("document", ODD.values(), ids=ODD)
def test_an_odd_character_gains_no_problem(document):
    ruleset, given = GAME.ruleset(), GAME.parse(document)
    suggester = suggester_for(GAME, ruleset, given, all_rounder(list(GAME.roles.values())), money=200, leave="npc")
    finished(suggester)
    done = suggester.now.character
    assert GAME.evaluate(done, ruleset).worse_than(GAME.evaluate(given, ruleset)) == []
    assert done.build.race
    assert all(
        done.build.advances[level].perimeter == each.perimeter
        for level, each in given.build.advances.items()
        if each.perimeter
    )
