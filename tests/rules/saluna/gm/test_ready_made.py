import tomllib

import pytest

from rules.registry import games
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import block

GAME = games()["saluna"]
FOES = tomllib.loads((GAME.folder / "ready_made.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", FOES)
def test_a_ready_made_foe_hurts_someone_on_its_automatic_turns(key):
    fight = Fight("saluna", {"Ann": block()}, {"Foe": {"block": FOES[key]["block"]}})
    assert sum(fight.start(together=False).forecast(fights=3).damage["Foe"].values()) > 0


@pytest.mark.parametrize("key", FOES)
def test_a_ready_made_foe_names_only_what_the_catalog_has(key):
    ruleset, own = GAME.ruleset(None), FOES[key]["block"]
    catalog = ruleset.catalog
    for rows, field, known in (
        ("gear", "item", ruleset.items),
        ("abilities", "ability", catalog.abilities),
        ("traits", "trait", catalog.traits),
        ("statuses", "status", catalog.statuses),
    ):
        assert {row[field] for row in own.get(rows, {}).values()} <= known.keys()
