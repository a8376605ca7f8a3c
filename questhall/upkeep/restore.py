"""Rebuilds the database as a backup's release had it, loads the backup, and migrates. It is all one transaction."""

from collections.abc import Container, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from questhall.accounts.models import User
from questhall.live.models import Counter, FeedEntry
from questhall.live.publishing import latest_number
from questhall.locks import site_lock
from questhall.upkeep import backup_file
from questhall.upkeep.backup import rows_at_once
from questhall.upkeep.backup_file import BackupError, MigrationKey, TableStart


def restore(file: Path, *, replace: bool) -> None:
    migrations, known = backup_file.check(file), MigrationLoader(None).graph.nodes.keys()
    if migrations - known:
        raise backup_file.from_a_newer_release(file)
    # SQLite changes a schema inside a transaction only if foreign keys were switched off before it.
    with site_lock("schema"), connection.constraint_checks_disabled(), transaction.atomic():
        tables = _our_tables()
        # Everything else belongs to some user.
        if not replace and User._meta.db_table in tables and User.objects.exists():
            raise BackupError("This database already has data. To lose it and restore anyway, add --replace.")
        last_event = latest_number() if Counter._meta.db_table in tables else 0
        _drop(tables)
        apps = _migrate(migrations)
        try:
            _load(file, apps)
        except (DataError, FieldDoesNotExist, IntegrityError, LookupError, ValidationError, ValueError) as error:
            raise BackupError(f"{file} doesn't fit this database, so nothing was changed: {error}") from error
        _migrate(known)
        # For the permissions of new models.
        call_command("migrate", interactive=False, verbosity=0)
        _tell_clients(last_event)


def _our_tables() -> list[str]:
    """Find our tables by prefix, so that going back from a newer release leaves none of its tables behind."""
    prefixes = ("django_", "questhall_", *(f"{app.label}_" for app in installed.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def _drop(tables: list[str]) -> None:
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _migrate(wanted: Container[MigrationKey]) -> Apps:
    executor = MigrationExecutor(connection, _settle)
    missing = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in missing if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate([], plan=plan).apps


def _settle(action: str, *details: Any) -> None:
    """Does for PostgreSQL what a commit after each migration would: checks the foreign keys, and defers them again."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _load(file: Path, apps: Apps) -> None:
    models = []
    for is_start, lines in groupby(backup_file.read(file), lambda line: isinstance(line, TableStart)):
        if is_start:
            # All but the last of these are empty tables.
            for label, columns in lines:  # noqa: B007
                models.append(apps.get_model(label))
                _empty(models[-1])
        else:
            _insert(models[-1], columns, lines)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _empty(model: Any) -> None:
    """Empty a table, as a migration may have put rows in it that the backup has too."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def _insert(model: Any, columns: list[str], rows: Iterator[Any]) -> None:
    # Plain SQL, as the ORM would stamp new times on the rows and refuses to bulk-insert an inherited model.
    fields, quote = [model._meta.get_field(column) for column in columns], connection.ops.quote_name
    names, places = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        while batch := [_prepared(fields, row) for row in islice(rows, rows_at_once(fields))]:
            cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", batch)


def _prepared(fields: list[Any], row: list[Any]) -> list[Any]:
    return [
        None if value is None and field.null else field.get_db_prep_value(field.to_python(value), connection)
        for field, value in zip(fields, row, strict=True)
    ]


def _tell_clients(last_event: int) -> None:
    """Move the feed past any cursor from the replaced data, so that clients hear of every character again."""
    number = latest_number()
    if last_event:
        number = max(number, last_event) + 1
        FeedEntry.objects.update(number=number)
    Counter.objects.update_or_create(pk=1, defaults={"value": number, "restored_at": timezone.now()})
