from hypothesis import given, settings
from hypothesis import strategies as st

from rules.registry import games
from tests.rules.brewing import brewer, play_everything, values_of

GAME = games()["soluna"]
seeded = settings(max_examples=25, derandomize=True)


@seeded
@given(st.fixed_dictionaries({kind: values_of(GAME, model) for kind, model in GAME.recipes.items()}))
def test_any_homebrew_can_be_played(recipes):
    document = {
        "build": {"skills": {"hb-skill": 1}},
        "gear": {"i": {"item": "hb-item", "equipped": True}},
        "play": {"projects": {"p": {"item": "hb-item"}}},
    }
    play_everything(
        lambda: brewer("soluna", recipes, **document), "check.hb", "opposed.hb", "item.", "sundered.", "craft."
    )


def test_homebrew_does_what_its_fields_say():
    recipes = {
        "item": {"name": "Cap", "kind": "armor", "challenge": 3, "size": "tiny", "bonuses": {"mind": 2, "health": 5}},
        "skill": {"name": "Lore", "perimeter": "mind"},
    }
    gear, play = {"i": {"item": "hb-item", "equipped": True}}, {"projects": {"p": {"item": "hb-item"}}}
    who = brewer("soluna", recipes, build={"skills": {"hb-skill": 2}}, gear=gear, play=play)
    assert (who.sheet["health"], who.sheet["armor_challenge"]) == (15, who.ruleset.catalog.sizes["tiny"].challenge)
    assert who.do("check.hb-skill", 1, 2, 3).total == 8
    assert [who.do("craft.work.p", die).success for die in (3, 4)] == [False, True]
    assert [entry.item for entry in who.character.gear.values()] == ["hb-item", "hb-item"]
