"""Work that runs out of time is refused in words, or left out. The benchmark has the real timings."""

import pytest

from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import call


@pytest.fixture
def arena(hall, hero):
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Ogre", "Kestrel"])


def test_odds_that_take_too_long_are_left_out_and_the_attack_can_still_be_made(arena, monkeypatch):
    monkeypatch.setattr("campaigns.encounters.offers.ODDS_SECONDS", -1)
    target = arena.does("Ogre", "odds/", action="attack.bite")["targets"][0]
    assert (target["name"], target["odds"], target["unavailable"]) == ("Kestrel", None, "")
    arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"], dice=[10])
    assert arena.health("Kestrel") == 390 - 30


@pytest.mark.parametrize(
    ("limit", "method", "route", "words"),
    [
        ("campaigns.encounters.forecasts.MOST_SECONDS", "get", "forecast/", "to forecast"),
        ("campaigns.encounters.turns.AUTOPLAY_SECONDS", "post", "combatants/{}/autoplay/", "too many attacks"),
        ("campaigns.encounters.undoing.REWIND_SECONDS", "post", "undo/", "too much to undo"),
    ],
)
def test_work_past_a_limit_is_refused_and_changes_nothing(arena, monkeypatch, limit, method, route, words):
    monkeypatch.setattr(limit, -1)
    before, reply = arena.read(), call(arena.gm, method, arena.route + route.format(arena.id("Ogre")))
    assert (reply.status_code, words in reply.json()["message"], arena.read()) == (409, True, before)


def test_combatants_too_large_together_are_refused(hall):
    attacks = {f"a{place}": {"effect": "x" * 200} for place in range(100)}
    npc = hall.add("npcs", name="Hydra", block={"attacks": attacks})["id"]
    reply = call(hall.gm, "post", f"{Arena(hall).route}combatants/", npc=npc, count="60")
    assert (reply.status_code, "combatants can be 2048 KB at most" in reply.json()["message"]) == (400, True)
