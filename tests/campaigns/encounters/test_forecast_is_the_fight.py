"""Given the same dice, a forecast's fight is the one that **Play it for me** plays through the API, turn by turn.

`FIGHTS` sets the number of varied encounters for each game. Every other one is forecast from the middle of the fight.
"""

import os
from random import Random

import pytest

from campaigns.encounters.forecasts import PARTS
from rules.battle.forecast import MOST_ROUNDS, seeded_dice
from tests.campaigns.calls import done
from tests.campaigns.random_encounters import random_encounter, take_random_step

# The first batch plays these, from the first part.
PLAYED = 2


def play_through(arena, first_round):
    """Gives whether the party won, the rounds that it took, and who fell. It then undoes the fight."""
    steps = done(arena.gm, "get", f"{arena.route}steps/")["results"]
    shown = arena.read()
    shown = arena.post("start/") if shown["status"] == "preparing" else shown
    last_round = shown["round"]
    while shown["turn"] and not shown["winner"] and shown["round"] < first_round + MOST_ROUNDS:
        last_round, shown = shown["round"], arena.post(f"combatants/{shown['turn']}/autoplay/")
    arena.post("undo/", step=first_step_after(arena, steps[0]["number"]))
    fallen = {each["id"] for each in shown["combatants"] if each["condition"] == "down"}
    return shown["winner"] == "party", last_round - first_round + 1, fallen


def first_step_after(arena, number):
    return arena.row().steps.filter(undone=False, number__gt=number).order_by("number")[0].number


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", "2"))))
def test_the_forecast_and_the_encounter_play_the_same_fight(gm, player, settings, monkeypatch, system, seed):
    random = Random(seed)
    settings.ROLL_DIE = lambda sides: random.randint(1, sides)
    arena = random_encounter(gm, player, system, random)
    for name in arena.units():
        arena.set(name, auto_defend=True)
    if seed % 2:
        arena.post("start/")
        for _ in range(8):
            take_random_step(arena, random)
        while arena.read()["judgements"]:
            take_random_step(arena, random)
        while arena.read()["winner"]:
            arena.post("undo/")
    monkeypatch.setattr("rules.battle.forecast.FIGHTS", PLAYED * PARTS)
    monkeypatch.setattr("campaigns.encounters.forecasts.FIRST_BATCH_SECONDS", 60)
    monkeypatch.setattr("campaigns.encounters.undoing.REWIND_SECONDS", 60)
    forecast, first_round = done(arena.gm, "get", f"{arena.route}forecast/?seed=0"), max(arena.read()["round"], 1)
    played = []
    for fight in range(PLAYED):
        settings.ROLL_DIE = seeded_dice(0, fight)
        played.append(play_through(arena, first_round))
    wins, rounds, fallen = zip(*played, strict=True)
    assert (forecast["fights"], forecast["chance"], forecast["rounds"]) == (
        PLAYED,
        sum(wins) / PLAYED,
        sum(rounds) / PLAYED,
    )
    for risk in forecast["falls"]:
        assert risk["chance"] == sum(risk["combatant"] in each for each in fallen) / PLAYED
