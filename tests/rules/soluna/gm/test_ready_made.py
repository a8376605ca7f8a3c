import tomllib
from importlib.resources import files

import pytest

from rules.soluna.combat.fighter import Fighter
from rules.soluna.sheet.gear import augments_of
from tests.rules.soluna.skirmishes import skirmish

READY_MADE = tomllib.loads((files("rules.soluna") / "ready_made.toml").read_text())


@pytest.mark.parametrize("key", READY_MADE)
def test_every_augment_of_a_ready_made_block_fits_its_piece(key):
    block = READY_MADE[key]["block"]
    fight = skirmish(bob={"block": block})
    catalog, fighter = fight.game.ruleset().catalog, Fighter.of(fight.battle["Bob"], fight.game.ruleset())
    listed = {
        each["augment"] for piece in block.get("gear", {}).values() for each in piece.get("augments", {}).values()
    }
    assert {augment.key for piece in fighter.gear.values() for augment, _ in augments_of(piece, catalog)} == listed
