import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.test import override_settings

from questhall.upkeep.restore import restore
from tests.questhall.hosting.site import run
from tests.releases.files import load, stored, unpack
from tests.releases.services import services


def open_data_folder(folder):
    """SQLite migrates it where it lies. It reaches PostgreSQL as a host would move it, by way of a backup."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(folder / "questhall.sqlite3")) as source:
            source.backup(connection.connection)
        call_command("migrate", verbosity=0)
    else:
        status, output = run(folder, "backup", folder / "moved.backup")
        assert status == 0, output
        restore(folder / "moved.backup", replace=True)


@pytest.fixture(scope="module", params=stored("site.json"), ids=lambda file: file.parent.name)
def release(request):
    return request.param.parent


@contextmanager
def opened(release, blocker, load_data):
    """The test database holds the release's site, and the clock is where it was, so that nothing has expired."""
    site = load(release / "site.json")
    with time_machine.travel(datetime.fromisoformat(site["made_at"])), services():
        try:
            with blocker.unblock():
                load_data()
            yield site
        finally:
            with blocker.unblock():
                call_command("flush", interactive=False, verbosity=0)


@pytest.fixture(scope="module")
def data_folder(release, django_db_setup, django_db_blocker, tmp_path_factory):
    folder = unpack(release, tmp_path_factory.mktemp("release"))
    with (
        override_settings(SECRET_KEY=(folder / "secret_key").read_text()),
        opened(release, django_db_blocker, lambda: open_data_folder(folder)) as site,
    ):
        yield site


@pytest.fixture(scope="module")
def backup(release, django_db_setup, django_db_blocker):
    with opened(release, django_db_blocker, lambda: restore(release / "site.backup", replace=True)) as site:
        yield site
