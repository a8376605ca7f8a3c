import pytest

from rules.controls import check_references
from rules.registry import games
from rules.saluna.gm.stat_blocks import SalunaBlock
from rules.validation import parse
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block, npc

GAME = games()["saluna"]
COLUMNS = ("level", "health", "equipment_slots", "casting_range", "power", "toughness", "mind", "speed", "critical")
BOOK = {
    "silvermoon": (5, 37, 2, 0, 5, 3, 1, 3, 2),
    "cede": (4, 30, 1, 4, 0, 1, 3, 1, 1),
    "lylia": (4, 42, 2, 0, 3, 2, 0, 3, 2),
    "civilian-cultist": (3, 31, 2, 3, 3, 2, 3, 1, 1),
    "acolyte-cultist": (5, 26, 1, 4, 0, 1, 3, 1, 1),
    "empyreal-gunner": (1, 30, 3, 0, 3, 3, 0, 2, 2),
    "rionas-moyante": (3, 36, 2, 0, 4, 3, 0, 2, 1),
}


def stat_block(document):
    return parse(SalunaBlock, document["block"])


@pytest.mark.parametrize("key", GAME.starter["npcs"])
def test_each_npc_has_the_books_totals(key):
    sheet = Fight("saluna", {"A": npc(key)}, {}).battle["A"].sheet
    assert tuple(sheet[column] for column in COLUMNS) == BOOK[key]
    check_references(stat_block(npc(key)), GAME.ruleset())
    assert stat_block(npc(key)).profile(GAME.ruleset()).figures[0].value == BOOK[key][1]


@pytest.mark.parametrize("key", sorted(BOOK.keys() - {"cede"}))
def test_each_npc_with_a_way_to_deal_damage_beats_a_weakling(key):
    assert Fight("saluna", {"A": npc(key)}, {"B": block(health=10, power=0)}).play_out()


def test_cede_fights_with_statuses():
    fight = Fight("saluna", {"A": npc("cede")}, {"B": block()}).start("A")
    fight.do("A", "spell.stop", "B", faces=(3, 2, 2))
    assert fight.statuses("B") == {"stop": 3}


def test_silvermoon_strikes_twice_without_the_gun_that_teaches_it():
    fight = Fight("saluna", {"A": npc("silvermoon")}, {"B": block()}).start("A")
    assert fight.do("A", "attack.double-strike", "B", faces=[1] * 10).result == "2 of 2 hit, for 6"


def test_a_rival_takes_the_advance_of_each_level_that_the_party_gains():
    cede = stat_block(npc("cede"))
    assert cede.grown(110, 199) == cede.grown(300, 100) == cede
    grown = cede.grown(90, 300)
    assert (grown.level, grown.mind, grown.health, grown.casting_range) == (7, 3, 34, 4)
    known = {each.ability: each.mastered for each in grown.abilities.values()}
    assert known == {f"red-arts-{tier}": True for tier in (1, 2, 3, 4)} | {"white-arts-1": False}
    assert parse(SalunaBlock, cede.grown(0, 10**9).document()).level == 400


def test_keys_that_the_catalog_lacks_are_left_out():
    lost = stat_block(block("lost", abilities=["lost"], traits=["lost"], statuses=["lost"]))
    assert lost.profile(GAME.ruleset()).lines == []


def test_a_rival_grows_the_same_in_one_step_or_several():
    lylia = stat_block(npc("lylia"))
    assert lylia.grown(0, 300) == lylia.grown(0, 100).grown(100, 300)
    assert len(lylia.grown(0, 300).abilities) == len(lylia.abilities) + 3


def test_a_creatures_element_and_weaknesses_are_in_its_profile():
    lines = dict(stat_block(block(element="fire", weak_to="star")).profile(GAME.ruleset()).lines)
    assert (lines["Element"], lines["Weak to"]) == ("Fire", "Water, Star")
