from rules.registry import games
from tests.rules.fighting import Fight
from tests.rules.saluna.blocks import npc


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
