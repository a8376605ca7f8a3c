from tests.campaigns.calls import Hall, done
from tests.rules.soluna.skirmishes import hero, skirmish

GUNNER = {
    "size": "large",
    "legs": 2,
    "gear": {"gun": {"item": "ballistics", "inflicts": "burned", "augments": {"a": {"augment": "laser"}}}},
}


def test_a_blocks_gear_fights_as_a_characters_does():
    fight = skirmish(hero(), {"block": GUNNER}, apart=6)
    fight.do("Bob", "attack.gun", "Ann", faces=[2, 2, 3])
    assert (fight.health("Ann"), fight.statuses("Ann")) == (100 - (4 + 2 - 3), {"burned": None})


def test_the_bestiary_shows_and_edits_a_blocks_body_and_gear(gm):
    hall = Hall(gm, system="soluna")
    plain, gunner = hall.add("npcs", name="Wolf"), hall.add("npcs", name="Gunner", block=GUNNER)
    lines = done(gm, "get", f"npcs/{gunner['id']}/")["profile"]["lines"]
    assert lines == [["Body", "Large, 2 pairs of legs"], ["Gear", "Ballistics"]]
    assert all("Pairs of legs" in gm.get(f"/npcs/{each['id']}/", {"edit": 1}).text for each in (plain, gunner))
