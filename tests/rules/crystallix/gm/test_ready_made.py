import tomllib

import pytest

from rules.crystallix import GAME
from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import quester

FOES = tomllib.loads((GAME.folder / "ready_made.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", FOES)
def test_every_attack_of_a_ready_made_foe_is_affordable_and_deals_its_damage(key):
    block = FOES[key]["block"]
    for name, attack in block["attacks"].items():
        arena = Arena(quester(stats={"health": 300, "dodge": 0, "react": 0}), {"block": block}, order=("B", "A"))
        # Against no Dodge a 1 hits, and is too low for Multi-Hits.
        arena.by("B", f"attack.{name}", "A", faces=[1])
        assert arena.lost("A") == attack["damage"]
