import os
from urllib.parse import urlencode

import pytest

from campaigns.encounters import forecasts
from questhall.http import processes
from questhall.http.heavy_work import Busy
from rules.battle.forecast import Tally
from tests.campaigns.arena import Arena
from tests.campaigns.calls import call, done

# One blow a turn, which lands on 11 to 20 and is always enough.
DUELLIST = {"hp": 1, "evasion": 10, "attacks": {"cut": {"damage": 50, "accuracy": 0, "tp": 4}}}


@pytest.fixture
def duel(hall):
    arena = Arena(hall, hall.add("npcs", name="Slow", block=DUELLIST | {"initiative": 0})["id"])
    arena.post(
        "combatants/", npc=hall.add("npcs", name="Quick", block=DUELLIST | {"initiative": 99})["id"], side="party"
    )
    for name in ("Slow", "Quick"):
        arena.set(name, position=1)
    return arena


def batches(arena, route="forecast", **query):
    while True:
        reply = done(arena.gm, "get", f"{arena.route}{route}/?{urlencode(query)}")
        yield reply
        if reply["next"] is None:
            return
        query["after"] = reply["next"]


def test_the_forecast_finds_the_chance_of_a_duel(duel):
    *_, final = batches(duel)
    # The first to swing wins 1/2 + 1/8 + … = 2/3 of the time, and a round ends it 3 times in 4.
    assert (final["fights"], abs(final["chance"] - 2 / 3) < final["margin"] < 0.04) == (1000, True)
    assert final["rounds"] == pytest.approx(4 / 3, abs=0.08)
    assert [(each["name"], each["chance"]) for each in final["falls"]] == [
        ("Quick", pytest.approx(1 - final["chance"])),
        ("Slow", final["chance"]),
    ]
    # The first round is won by the first swing, a half, and lost to the second, a quarter.
    first_round = final["endings"][0]
    assert first_round == {"rounds": 1, "won": pytest.approx(0.5, abs=0.04), "lost": pytest.approx(0.25, abs=0.04)}
    # A blow takes the one HP that there is.
    assert [(each["name"], each["damage"]) for each in final["damage"]] == [
        ("Quick", final["chance"]),
        ("Slow", pytest.approx(1 - final["chance"])),
    ]


def test_a_forecast_in_the_middle_of_a_turn_goes_on_from_there(duel, monkeypatch):
    monkeypatch.setattr("rules.battle.forecast.FIGHTS", 300)
    duel.post("start/")
    duel.does("Quick", "actions/", action="attack.cut", targets=["Slow"], dice=[2])
    *_, final = batches(duel)
    # Quick has missed and has no TP left, so Slow now has the first swing.
    assert abs(final["chance"] - 1 / 3) < final["margin"]


def test_balancing_finds_the_count_that_comes_closest_and_sets_it(hall):
    """Quick fells one foe a round, half the time, and falls to any of their swings that lands."""
    slow = hall.add("npcs", name="Slow", block=DUELLIST | {"initiative": 0})["id"]
    arena = Arena(hall, slow, slow, slow, slow)
    quick = hall.add("npcs", name="Quick", block=DUELLIST | {"initiative": 99})["id"]
    arena.post("combatants/", npc=quick, side="party")
    for name in arena.units():
        arena.set(name, position=8)
    # Against one the chance is 2/3. Against two it is p = 1/2 × 1/2 × 2/3 + 1/2 × 1/4 × p, which is 4/21.
    *_, easy = batches(arena, "balance", chance=70)
    *_, hard = batches(arena, "balance", npc=slow, chance=20)
    assert [(each["present"], each["best"]["count"]) for each in (easy, hard)] == [(4, 1), (4, 2)]
    assert abs(hard["best"]["chance"] - 4 / 21) < hard["best"]["margin"]
    for count, names in ((2, ["Slow", "Slow 2"]), (3, ["Slow", "Slow 2", "Slow 3"]), (3, ["Slow", "Slow 2", "Slow 3"])):
        arena.post("balance/", npc=slow, count=count)
        assert sorted(arena.units()) == ["Quick", *names]


def test_balancing_says_what_it_needs(hall, duel):
    slow = next(each["id"] for each in hall.list("npcs") if each["name"] == "Slow")
    for query, field in (({"npc": slow, "chance": 100}, "chance"), ({"npc": hall.id}, "npc")):
        reply = call(duel.gm, "get", f"{duel.route}balance/?{urlencode(query)}")
        assert (reply.status_code, list(reply.json()["errors"])) == (400, [field])
    duel.post("start/")
    assert call(duel.gm, "get", f"{duel.route}balance/?npc={slow}").status_code == 409


def test_the_same_seed_gives_the_same_figures_however_it_is_batched(duel, monkeypatch):
    monkeypatch.setattr("rules.battle.forecast.FIGHTS", 100)
    *_, usual = batches(duel)
    monkeypatch.setattr("rules.battle.batches.thread_time", iter(range(10**6)).__next__)
    monkeypatch.setattr(forecasts, "FIRST_BATCH_SECONDS", 10)
    monkeypatch.setattr(forecasts, "BATCH_SECONDS", 15)
    replies = list(batches(duel))
    assert (len(replies), replies[-1], replies[0]["margin"] > replies[-1]["margin"]) == (5, usual, True)
    assert list(batches(duel, seed=2))[-1] != usual


def test_other_processes_play_the_same_fights_and_are_replaced_if_they_die(duel, settings, monkeypatch):
    monkeypatch.setattr(forecasts, "FIRST_BATCH_SECONDS", 0)
    monkeypatch.setattr(forecasts, "BATCH_SECONDS", 0)
    token = next(batches(duel))["next"]
    here = next(batches(duel, after=token))
    settings.FORECAST_PROCESSES = 1
    try:
        with pytest.raises(Busy):
            processes.in_processes(os._exit, [[1]])
        assert next(batches(duel, after=token)) | {"next": ""} == here | {"next": ""}
    finally:
        processes._pool().shutdown()
        processes._pool.cache_clear()


def test_a_changed_encounter_starts_again_and_a_forged_tally_is_refused(duel, monkeypatch):
    monkeypatch.setattr(forecasts, "FIRST_BATCH_SECONDS", 0)
    monkeypatch.setattr(forecasts, "BATCH_SECONDS", 0)
    token = next(batches(duel))["next"]
    assert next(batches(duel, after=token))["fights"] == 3
    duel.set("Slow", block={"hp": 2})
    assert next(batches(duel, after=token))["fights"] == 1
    assert call(duel.gm, "get", f"{duel.route}forecast/?after=x{token}").status_code == 400


def test_the_margin_is_wilsons():
    # With no win in n fights, the upper bound is z² ÷ (n + z²).
    assert Tally(fights=100, won=0).interval() == (0, pytest.approx(1.96**2 / (100 + 1.96**2)))


def test_a_forecast_of_very_long_fights_stops_early(hall, monkeypatch):
    monkeypatch.setattr("rules.battle.forecast.MOST_TURNS", 400)
    attacks = {f"a{place}": {"damage": 20 + place} for place in range(2)}
    titan = hall.add("npcs", name="Titan", block={"hp": 1_000_000, "attacks": attacks})["id"]
    arena = Arena(hall, titan)
    arena.post("combatants/", npc=titan, side="party")
    *_, final = batches(arena)
    # Neither can fall in 50 rounds, so each fight takes 100 turns.
    assert (final["fights"], final["of"], final["undecided"], final["rounds"]) == (4, 4, 1, 50)
