from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from sheets.characters import storing
from sheets.characters.loading import open_character
from sheets.history import rewinding
from sheets.models import Character, Revision
from tests.helpers import Remote

migration = import_module("sheets.migrations.0003_fill_names_and_snapshots")


def migrate():
    migration.fill(apps, SimpleNamespace(connection=connection))


@pytest.fixture
def veteran(owner, monkeypatch):
    """Version n has strength 9 + n and n − 1 cubes. Every fourth has a snapshot."""
    for module in (storing, rewinding, migration):
        monkeypatch.setattr(module, "SNAPSHOT_EVERY", 4)
    character = Remote.create(owner)
    for count in range(1, 10):
        character.patch(build={"stats": {"strength": 10 + count}}, gear={"g": {"item": "cube", "quantity": count}})
    return character


def test_rewinding_starts_from_the_nearest_snapshot(veteran, owner):
    opened = open_character(owner.user, veteran.id)
    assert [rewinding.state_at(opened, n)["build"]["stats"]["strength"] for n in range(1, 11)] == list(range(10, 20))
    Revision.objects.filter(version__gt=4).update(changes=[["not to be read"]])
    assert [rewinding.state_at(opened, n)["gear"]["g"]["quantity"] for n in (2, 3, 4)] == [1, 2, 3]


def test_the_migration_takes_the_snapshots_that_storing_does(veteran, owner):
    def snapshots():
        return dict(Revision.objects.filter(snapshot__isnull=False).values_list("version", "snapshot"))

    stored = snapshots()
    assert sorted(stored) == [4, 8]
    Revision.objects.update(snapshot=None)
    migrate()
    assert snapshots() == stored


def test_the_migration_folds_names_closes_binned_links_and_finds_the_send_back(ready, table, gm, owner):
    ready.patch(name="Ogrémoch O’Brien", campaign=str(table.id))
    ready.by(gm).post("send-back/", comment="Too strong")
    ready.set_stats(strength=12)
    binned = Remote.create(owner)
    owner.delete(binned.url)
    Character.objects.filter(pk=binned.id).update(share_token="released")
    Character.objects.update(folded_name="", sort_name="", sent_back_version=None)
    migrate()
    row = Character.objects.get(pk=ready.id)
    assert (row.folded_name, bool(row.sort_name), row.sent_back_version) == ("ogremoch obrien", True, 3)
    assert binned.post("unbin/").json()["link"] is None
