import pytest

from rules.registry import games
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, done
from tests.questhall.discord.users import DiscordUser, Message


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def arena(hall, hero):
    ogre = hall.add("npcs", name="Ogre", block=OGRE | {"hp": 987})["id"]
    return Arena(hall, ogre, name="The bridge", characters=[hero.id]).start(["Kestrel", "Ogre"])


def test_a_player_attacks_and_ends_their_turn(ann, arena, hall, load_dice):
    [(label, ogre), _] = ann.suggestions("attack", action="Jab", target="").items()
    assert (label, ogre) == ("Ogre", arena.id("Ogre"))
    load_dice(*[15] + [1] * 20)
    sent = ann.command("attack", action="attack.jab", target=ogre)
    attack = Message(ann.send(sent))
    logged = hall.list("rolls")[0]["report"]
    assert attack.embeds[0]["title"].startswith("Jab at Ogre: Hit")
    assert ann.send(sent)["data"] == attack.data
    assert arena.health("Ogre") == 987 - logged["total"] < 987
    end = attack.buttons["End Kestrel's turn"]
    assert "It is **Ogre**'s turn." in ann.press(end).public
    assert ann.use("attack", action="Jab", target="ogre").private == "It isn't Kestrel's turn."
    assert arena.end_turn() == "Kestrel"
    assert "moved on" in ann.press(end).private
    assert arena.turn() == "Kestrel"


def test_only_its_player_or_a_gm_ends_a_turn(ann, gil, arena, fellow, outsider):
    [end] = ann.use("turn").buttons.values()
    bo = DiscordUser.linked_to(fellow)
    assert bo.use("turn").buttons == {}
    assert "someone else's" in bo.press(end).private
    assert "nothing here" in DiscordUser.linked_to(outsider).press(end).private
    assert gil.press(end).public
    assert arena.turn() == "Ogre"


def test_a_target_that_is_missing_unknown_or_out_of_reach_is_explained(ann, arena):
    assert ann.use("attack", action="Jab").private == "Jab needs a target: Ogre."
    assert ann.use("attack", action="Jab", target="Troll").private.startswith("There is no target “Troll”.")
    assert ann.use("attack", action="Jab", target="Ogre, Kestrel").private == "Jab takes one target."
    assert "Only a GM sets" in ann.use("attack", action="Jab", target="Ogre", against=1).private
    assert list(ann.suggestions("attack", action="Jab", target="Ogre, ").values()) == ["Ogre, Kestrel"]
    arena.set("Ogre", position=9)
    [label] = ann.suggestions("attack", action="Jab", target="og")
    assert "Ogre: 8 spaces away" in ann.use("attack", action="Jab", target=label).private
    assert arena.health("Ogre") == 987


def test_a_check_is_rolled_on_ones_turn_or_off_it(ann, arena, hall):
    assert "Bluff" in ann.use("check", action="Bluff").public
    assert "DC 12" in ann.use("check", action="Bluff", against=12).public
    arena.end_turn()
    assert "Bluff" in ann.use("check", action="Bluff").public
    assert [each["report"]["title"] for each in hall.list("rolls")].count("Bluff") == 3


def test_what_a_gm_says_to_the_channel_has_no_unrevealed_number(gil, arena, hall, player, load_dice):
    assert "987" in gil.use("turn").private
    shared = gil.use("turn", share=True)
    assert shared.public.endswith("Ogre · unhurt")
    assert shared.buttons == {}
    load_dice(*[15] + [1] * 20)
    attack = gil.use("attack", character="Kestrel", action="Jab", target="Ogre")
    in_full, for_players = (hall.list("rolls", by)[0]["report"]["lines"] for by in (hall.gm, player))
    assert in_full != for_players
    assert " ".join(for_players) in attack.public
    assert " ".join(in_full) not in attack.public


def test_a_hidden_foe_is_named_only_to_a_gm_and_in_private(ann, gil, arena):
    ogre = arena.id("Ogre")
    arena.set("Ogre", hidden=True)
    assert "Ogre" not in gil.use("turn", share=True).public + ann.use("turn").private
    assert "Ogre" not in str(ann.suggestions("attack", action="Jab", target=""))
    assert "Ogre" not in ann.use("attack", action="Jab", target=ogre).private
    assert "at Ogre" in gil.use("attack", character="Kestrel", action="Jab", target="Ogre").private


def test_an_encounter_in_preparation_is_not_shown(gil, hall, hero):
    Arena(hall, characters=[hero.id])
    assert gil.use("turn", share=True).private == "No encounter is running in The Long Road."


def test_foes_that_play_themselves_are_reported_after_the_turn_ends(ann, arena, load_dice):
    done(arena.gm, "patch", arena.route, auto_foes=True)
    load_dice(*[10] * 50)
    answer = ann.press(*ann.use("turn").buttons.values())
    assert "Bite at Kestrel" in answer.public
    # Red, as it is bad news.
    assert {each["color"] for each in answer.embeds if each["title"].startswith("Bite at Kestrel: Hit")} == {0xB5443C}


def test_a_defender_chooses_with_a_button(ann, gm, player, fellow):
    hall, bo = Hall(gm, player, fellow, system="crystallix"), DiscordUser.linked_to(fellow)
    sample = next(iter(games()["crystallix"].samples.values())).document()
    heroes = [hall.hero(by, **sample | {"name": name}) for by, name in ((player, "Kestrel"), (fellow, "Wick"))]
    arena = Arena(hall, characters=[each.id for each in heroes]).start(["Kestrel", "Wick"])
    assert ann.suggestions("check", action="dodge") == {}
    attack = next(iter(ann.suggestions("attack", action=""))).split(" · ")[0]
    declared = ann.use("attack", action=attack, target="Wick")
    assert f"Kestrel uses {attack}. Waiting for Wick to choose a defence" in declared.public
    assert declared.buttons == ann.use("turn").buttons == {}
    dodge = next(button for label, button in bo.use("turn").buttons.items() if label.startswith("Wick: Dodge"))
    assert "someone else's" in ann.press(dodge).private
    assert f"{attack} at Wick" in bo.press(dodge).public
    assert arena.read()["declared"] is None
    assert "moved on" in bo.press(dodge).private
