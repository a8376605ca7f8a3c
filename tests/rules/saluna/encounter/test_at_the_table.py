"""The rules that need a GM's hand or a second player, played through the API."""

import pytest

from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall
from tests.rules.saluna.blocks import block
from tests.rules.saluna.outfits import mastered


@pytest.fixture
def hall(gm, player, fellow):
    return Hall(gm, player, fellow, system="saluna")


def arena_of(hall, foe):
    return Arena(hall, hall.add("npcs", name="Imp", **foe)["id"]).start(["Kestrel", "Imp"])


def test_a_spell_follows_a_target_whom_the_gm_moves_out_of_range(hall, player):
    hall.hero(player, build={"abilities": mastered("black-arts-1")})
    arena = arena_of(hall, block(mind=1, element="ice"))
    arena.set("Imp", auto_defend=False)
    arena.does("Kestrel", "actions/", player, action="spell.fire", targets=["Imp"], dice=[6, 1, 2, 3])
    arena.set("Imp", position=9)
    shown = arena.does("Imp", "defence/", choice="accept")
    assert (shown["declared"], arena.health("Imp")) == (None, 40 - 2 - 3)


def test_the_gm_says_what_is_stolen_and_it_joins_the_thiefs_gear(hall, player):
    hero = hall.hero(player, build={"abilities": mastered("steal")})
    arena = arena_of(hall, block("elixir"))
    arena.does("Kestrel", "actions/", player, action="ability.steal", targets=["Imp"], numbers={"difficulty": 1})
    (asked,) = arena.read()["judgements"]
    arena.post("judgements/", number=asked["number"], choice="1")
    assert hero.items() == {"elixir": 1}


def test_a_player_plays_the_creature_that_they_train(hall, player):
    hall.hero(player, build={"abilities": mastered("counter-attack", "red-arts-1", "red-arts-2", "train")})
    arena = arena_of(hall, block())
    arena.does("Kestrel", "actions/", player, action="ability.train", targets=["Imp"])
    assert arena.end_turn() == "Imp"
    arena.does("Imp", "move/", player, to=2)
    assert arena.units()["Imp"]["side"] == "party"
    assert arena.gm.get(f"/{arena.route}").status_code == player.get(f"/{arena.route}").status_code == 200
