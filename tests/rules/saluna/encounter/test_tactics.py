from math import sqrt

import pytest

from rules.registry import games
from tests.rules.fighting import Fight
from tests.rules.saluna.outfits import block, npc


def test_the_first_fight_of_mission_001_is_played_to_its_end():
    """With the average of each roll: 7 cultists, and 2 gunners."""
    game = games()["saluna"]
    scene = game.starter["missions"][0]["scenes"]["sky-port"]
    counts = {"2d6": 7, "1d4": 2, None: 1}
    allies, foes = (
        {
            f"{key}-{each}": npc(group["npc"])
            for key, group in scene[side].items()
            for each in range(counts[group.get("count")])
        }
        for side in ("allies", "foes")
    )
    fight = Fight("saluna", {key: sample.document() for key, sample in game.samples.items()} | allies, foes)
    assert fight.play_out()
    assert not any(map(fight.health, foes))
    gunner = fight.battle["gunners-0"].character.gear["g3"]
    shots = sum(
        roll.label == "Their defence"
        for each in fight.battle.log
        if each.unit == "gunners-0"
        for roll in each.report.rolls
    )
    assert 0 < shots == 60 - (gunner.quantity * 12 - gunner.used)
    spoils = fight.battle.rules.spoils(fight.battle["gunners-0"], [fight.battle[key] for key in foes])
    assert spoils.exp.value == 7 * (3 - 1)


@pytest.mark.parametrize(
    ("party", "foes"),
    [
        (
            {"A": block("short-sword", "buckler-shield", abilities=["counter-attack"], health=14)},
            {"B": block("spear", power=2, health=22)},
        ),
        (
            {"A": block(abilities=["black-arts-1"], mind=2, casting_range=4, health=12)},
            {"B": block("handgun", "ammo-clip", mind=1, health=11, power=0)},
        ),
    ],
    ids=["hitting back", "spells and shots"],
)
def test_the_forecast_agrees_with_rolling_every_die(party, foes):
    plays, tally = 120, Fight("saluna", party, foes).forecast(2000)
    expected = tally.won / tally.fights
    played = sum(Fight("saluna", party, foes, seed=seed).play_out() for seed in range(plays)) / plays
    assert 0.3 < expected < 0.7
    assert abs(played - expected) < 3 * sqrt(expected * (1 - expected) * (1 / plays + 1 / tally.fights))
