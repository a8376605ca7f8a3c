"""For the few queries that nearly every request makes. Django takes longer to write one than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)


class Parameter(models.Expression):
    """Stands for a value that is given by name each time the query runs."""

    def __init__(self, name: str, output_field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class CompiledQuery(Generic[Row]):
    """A query whose SQL is written once. Its rows come as `raw()` gives them, so it can't use `select_related`."""

    def __init__(self, write: Callable[[], models.QuerySet[Row, Any]]) -> None:
        self._write = write

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: Any) -> list[Row]:
        model, sql, parameters = self._compiled
        return list(model._base_manager.raw(sql, _filled(parameters, values)))

    @cached_property
    def _compiled(self) -> tuple[type[Row], str, Any]:
        rows = self._write()
        return rows.model, *rows.query.sql_with_params()


def _filled(parameters: Any, values: dict[str, Any]) -> list[Any]:
    return [
        each.output_field.get_db_prep_value(values[each.name], connection) if isinstance(each, Parameter) else each
        for each in parameters
    ]
