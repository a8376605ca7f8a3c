from hypothesis import given, settings
from hypothesis import strategies as st

from rules.fields import in_order
from rules.registry import games
from rules.soluna.gm.stat_blocks import PERIMETERS, SolunaBlock
from rules.validation import parse
from tests.rules.brewing import values_of
from tests.rules.fighting import Fight

GAME = games()["soluna"]
seeded = settings(max_examples=25, derandomize=True)


@seeded
@given(values_of(GAME, SolunaBlock), st.integers(0, 3))
def test_a_stat_block_evaluates_to_its_own_numbers(document, inherent):
    # Augments add to a block's numbers.
    for piece in document.get("gear", {}).values():
        piece.pop("augments", None)
    block = parse(SolunaBlock, document)
    fight = Fight("soluna", {"Ann": {}}, {"Foe": {"block": document}}, {"inherent_dice": inherent}).start("Foe")
    sheet = fight.battle["Foe"].sheet
    assert (sheet["level"], fight.health("Foe")) == (block.level, block.health)
    assert [sheet[f"{key}_dice"] for key in PERIMETERS] == [getattr(block, key) for key in PERIMETERS]
    for key, each in {each.skill: each for _, each in in_order(block.skills) if each.skill}.items():
        assert (sheet[f"{key}_dice"], sheet[f"{key}_bonus"]) == (each.dice, each.bonus)
    fight.do("Foe", "opposed.strength", "Ann")
    block.profile(GAME.ruleset())
    parse(SolunaBlock, block.grown(0, 10**9).document())


def test_a_rival_gains_the_levels_that_the_party_did():
    block = parse(SolunaBlock, {"level": 2, "mind": 3})
    grown = block.grown(150, 420)
    assert (grown.level, grown.health, grown.mind, grown.strength) == (5, 10 + 3 * 6, 4, 1)
    assert block.grown(420, 150) == block
