"""Copies the database, as it was at one moment, while the site stays open."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField

from questhall.http.snapshots import snapshot
from questhall.locks import site_lock
from questhall.upkeep import backup_file
from questhall.upkeep.backup_file import BackupError, Line, TableStart

# Sign-ins and lock-outs belong to the running site.
LEFT_OUT = {"axes", "sessions"}
ROWS_AT_ONCE, PICTURES_AT_ONCE = 200, 10


def back_up(file: Path) -> None:
    _connect_even_on_a_full_disk()
    # The lock keeps a starting server from migrating meanwhile.
    with site_lock("schema"), snapshot():
        loader = MigrationLoader(connection)
        applied = loader.applied_migrations.keys() & loader.graph.nodes.keys()
        if not applied:
            raise BackupError("There is no site here to back up. Check DATABASE_URL and QUESTHALL_DATA_DIR.")
        refuse_newer_database(loader)
        backup_file.write(file, applied, _lines(loader, sorted(applied)))


def refuse_newer_database(loader: MigrationLoader) -> None:
    unknown = loader.applied_migrations.keys() - loader.graph.nodes.keys()
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise backup_file.from_a_newer_release("The database")


def rows_at_once(fields: Iterable[object]) -> int:
    """A picture can be 2 MB."""
    return PICTURES_AT_ONCE if any(isinstance(field, BinaryField) for field in fields) else ROWS_AT_ONCE


def _connect_even_on_a_full_disk() -> None:
    """With no server running, SQLite first makes a file for sharing the database. A sole user needs none."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        if getattr(error.__cause__, "sqlite_errorname", "") != "SQLITE_IOERR_SHMSIZE":
            raise
        connection.settings_dict["OPTIONS"]["init_command"] = "PRAGMA locking_mode=EXCLUSIVE"


def _lines(loader: MigrationLoader, applied: list[backup_file.MigrationKey]) -> Iterator[Line]:
    # The models as the database has them, which is not as the code has them just after an upgrade.
    apps = loader.project_state(applied).apps
    for model in apps.get_models(include_auto_created=True):
        meta = model._meta
        if meta.app_label in loader.migrated_apps - LEFT_OUT and meta.managed and not meta.proxy:
            columns = [field.attname for field in meta.local_fields]
            yield TableStart(meta.label_lower, columns)
            rows = model._base_manager.order_by("pk").values_list(*columns)
            yield from map(list, rows.iterator(rows_at_once(meta.local_fields)))
