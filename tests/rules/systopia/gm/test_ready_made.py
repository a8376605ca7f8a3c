import tomllib

import pytest

from rules.registry import games
from tests.rules.fighting import Fight

GAME = games()["systopia"]
FOES = tomllib.loads((GAME.folder / "ready_made.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", FOES)
def test_a_ready_made_foe_hurts_a_sample_character(key):
    fight = Fight("systopia", {"Ann": GAME.samples["kestrel"].document()}, {"Foe": {"block": FOES[key]["block"]}})
    assert sum(fight.start(together=False).forecast(fights=3).damage["Foe"].values()) > 0
