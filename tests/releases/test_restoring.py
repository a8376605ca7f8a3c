"""Each release's backup restores whole, into the kind of database that the tests run on."""

from tests.campaigns.calls import results
from tests.releases.differences import unexplained_differences
from tests.releases.reading import bearing


def test_everything_reads_as_it_did(db, release, backup):
    assert not (found := unexplained_differences(release, backup)), "\n".join(found)


def test_what_it_holds_can_be_searched_for(db, backup):
    player = bearing(backup["tokens"]["player"])
    for campaign in backup["campaigns"].values():
        name = player.get(f"/api/v1/characters/{campaign['hero']}/").json()["name"]
        assert campaign["hero"] in [
            hit["id"] for hit in results(player, f"campaigns/{campaign['id']}/search/?q={name}")
        ]
