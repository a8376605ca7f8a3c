"""Inserts many rows while holding the write lock for as short a time as can be."""

import pickle
from collections import defaultdict
from functools import cache
from tempfile import TemporaryFile
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from pydantic_core import to_json

BATCH_BYTES = 1024 * 1024
ROW_BYTES = 50


class PreparedRows:
    """`bulk_create` spends nearly all its time turning objects into SQL values, inside the transaction.

    Here `add` does that beforehand, and the values wait on disk. Foreign keys are only checked at the commit.
    """

    def __init__(self) -> None:
        self.database = connections[DEFAULT_DB_ALIAS]
        self.file = TemporaryFile()  # noqa: SIM115
        self.batch: defaultdict[type[models.Model], list[list[Any]]] = defaultdict(list)
        self.batches = 0
        self.size = 0
        """Roughly, in bytes."""
        self.size_on_disk = 0

    def add(self, row: models.Model) -> None:
        values = [self._value(row, field) for field in _columns(type(row))]
        self.batch[type(row)].append(values)
        self.size += ROW_BYTES + sum(len(value) for value in values if isinstance(value, (str, bytes)))
        if self.size > self.size_on_disk + BATCH_BYTES:
            self._put_on_disk()

    def insert(self) -> None:
        self._put_on_disk()
        self.file.seek(0)
        quote = self.database.ops.quote_name
        with self.database.cursor() as cursor:
            for _ in range(self.batches):
                for model, rows in pickle.load(self.file).items():
                    names = [quote(field.column) for field in _columns(model)]
                    places = ", ".join(["%s"] * len(names))
                    table = quote(model._meta.db_table)
                    cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})", rows)

    def close(self) -> None:
        self.file.close()

    def _value(self, row: models.Model, field: Any) -> Any:
        value = field.pre_save(row, add=True)
        if value is None or isinstance(field, models.BinaryField):
            return value
        if isinstance(field, models.JSONField):
            return to_json(value).decode()
        return field.get_db_prep_save(value, self.database)

    def _put_on_disk(self) -> None:
        pickle.dump(self.batch, self.file)
        self.batch.clear()
        self.batches, self.size_on_disk = self.batches + 1, self.size


@cache
def _columns(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
