import pytest

from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall

# With no Dodge every roll hits, so the average damage is the damage.
DUMMY = {"dodge": 0, "block_points": 0}


@pytest.fixture
def arena(gm, player):
    hall = Hall(gm, player, system="crystallix")
    # Half of Magic 100, and 10 for being unarmed, is 60 damage.
    hall.hero(player, build={"stats": {"magic": 100}, "attacks": {"sweep": {"damage_share": 50, "targets": 3}}})
    dummy = hall.add("npcs", name="Dummy", block=DUMMY)["id"]
    return Arena(hall, dummy, dummy, dummy).start()


def test_crystallix_odds_share_the_damage_among_the_targets(arena):
    def means(*chosen):
        targets = arena.does("Kestrel", "odds/", action="attack.sweep", targets=list(chosen))["targets"]
        return [each["odds"]["mean"] for each in targets if each["usual"]]

    assert means() == [60, 60, 60]
    assert means("Dummy") == [60, 30, 30]
    assert means("Dummy", "Dummy 2") == [30, 30, 20]
    view = {"as": arena.id("Kestrel"), "do": "attack.sweep", "targets": f",{arena.id('Dummy')},{arena.id('Dummy 2')},"}
    page = arena.gm.get(f"/{arena.route}", view).text
    assert (page.count("<b>30</b> average"), page.count("data-many checked")) == (2, 2)
