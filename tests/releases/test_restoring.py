"""Each release's backup restores whole, into the kind of database that the tests run on."""

from tests.releases.differences import unexplained_differences


def test_everything_reads_as_it_did(db, release, backup):
    assert not (found := unexplained_differences(release, backup)), "\n".join(found)
