"""Actions that the first release aimed at oneself still need no target."""

import pytest

from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall


@pytest.mark.parametrize(
    ("system", "action", "sheet"),
    [
        ("saluna", "item.stars", {"gear": {"stars": {"item": "shuriken"}}}),
        ("soluna", "item.bomb", {"gear": {"bomb": {"item": "damaging-item"}}}),
        (
            "crystallix",
            "spell.divining-rod",
            {"build": {"stats": {"health": 20, "agility": 20, "magic": 50}, "spells": {"divining-rod": {}}}},
        ),
    ],
)
def test_an_action_that_now_has_a_target_can_go_without(gm, player, system, action, sheet):
    hall = Hall(gm, player, system=system)
    assert hall.hero(player).by(gm).patch(**sheet).status_code == 200
    arena = Arena(hall, hall.add("npcs", name="Imp")["id"]).start(["Kestrel", "Imp"])
    assert arena.tries("Kestrel", "actions/", action=action).status_code == 200
