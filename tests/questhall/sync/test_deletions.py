import shutil

import pytest

from tests.questhall.sync.device import create, listed, stats, stats_of


@pytest.fixture
def pair(zoe, laptop, kestrel):
    create(zoe, "Wren")
    laptop.sync()


def test_deleting_a_file_bins_its_character_and_unbinning_brings_it_back(laptop, zoe, kestrel, pair):
    laptop.path().unlink()
    laptop.sync()
    assert (listed(zoe, "?binned=true"), laptop.names()) == (["Kestrel"], ["Wren"])
    zoe.do("POST", f"{kestrel}unbin/")
    laptop.sync()
    assert laptop.names() == ["Kestrel", "Wren"]


def test_a_character_that_changed_since_its_file_was_deleted_is_not_binned(laptop, zoe, kestrel, pair):
    laptop.path().unlink()
    zoe.do("PATCH", kestrel, **stats(agility=14))
    assert "wasn't binned" in laptop.sync(status=1)
    assert stats_of(laptop.read(), "agility") == (14,)


def test_a_file_that_was_renamed_and_broken_or_saved_over_bins_nothing(laptop, zoe, pair):
    laptop.path().rename(laptop.path("hero")).write_text("{")
    laptop.write("Wren", {"system": "saluna", "name": "Robin"})
    laptop.sync(status=1)
    assert listed(zoe) == ["Kestrel", "Robin", "Wren"]


@pytest.mark.parametrize(("verdict", "left"), [("fetch", ["A", "B", "Kestrel", "Wren"]), ("bin", ["A", "B"])])
def test_an_emptied_folder_bins_nothing_unless_told_to(laptop, zoe, pair, verdict, left):
    laptop.path().unlink(), laptop.path("Wren").unlink()
    create(zoe, "A"), create(zoe, "B")
    for _ in range(2):
        assert "too many files went at once" in laptop.sync(status=1)
    assert listed(zoe, "?binned=true") == []
    laptop.sync("--missing", verdict)
    assert laptop.names() == listed(zoe) == left


def test_a_folder_that_is_gone_altogether_is_fetched_again(laptop, pair):
    shutil.rmtree(laptop.folder)
    laptop.sync()
    assert laptop.names() == ["Kestrel", "Wren"]


def test_a_character_deleted_on_the_server_stays_deleted(laptop, zoe, kestrel):
    backup = laptop.read()
    zoe.do("DELETE", kestrel)
    laptop.sync()
    assert laptop.names() == []
    laptop.write("Kestrel", backup)
    assert "was deleted" in laptop.sync(status=1)
    assert (laptop.read(), listed(zoe)) == (backup, [])


def test_unsent_edits_to_a_deleted_character_are_set_aside(laptop, zoe, kestrel):
    laptop.edit(**stats(strength=12))
    zoe.do("DELETE", kestrel)
    assert "set-aside/Kestrel.json" in laptop.sync(status=1)
    laptop.sync()
    assert (laptop.names(), listed(zoe)) == ([], [])
    laptop.path("set-aside/Kestrel").rename(laptop.path())
    laptop.edit(id=None)
    laptop.sync()
    assert stats_of(zoe.do("GET", f"characters/{laptop.read()['id']}/"), "strength") == (12,)


def test_another_account_or_server_changes_nothing(laptop, zoe, pair, sign_up):
    other = sign_up()
    laptop.path().unlink()
    laptop.write("new", {"system": "saluna", "name": "Robin"})
    assert "another account" in laptop.sync("--token", other.token, status=2)
    assert f"syncs with {zoe.url}" in laptop.sync("--server", f"{zoe.url}/elsewhere", status=2)
    assert (laptop.names(), listed(zoe), listed(other)) == (["Wren", "new"], ["Kestrel", "Wren"], [])
