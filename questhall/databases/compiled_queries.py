"""For the few queries that nearly every request makes. Django takes longer to write one than to run it.

This follows Django's `ModelIterable`, and a test compares the two.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=models.Model)


class Parameter(models.Expression):
    """Stands for a value that is given by name each time the query runs. It can't be None, or a list."""

    def __init__(self, name: str, output_field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class CompiledQuery(Generic[Row]):
    """A query whose SQL is written once, when it first runs."""

    def __init__(self, write: Callable[[], models.QuerySet[Row, Any]]) -> None:
        self._write = write

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: Any) -> list[Row]:
        return [self._compiled.instance(row) for row in self._compiled.rows(values)]

    def column(self, **values: Any) -> list[Any]:
        """Run a `values_list` of one field."""
        return [row[0] for row in self._compiled.rows(values)]

    @cached_property
    def _compiled(self) -> "_Compiled":
        return _Compiled(self._write())


class _Compiled:
    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.compiler, self.model = compiler, queryset.model
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.own = {compiler.select[place][0].target.attname: place for place in compiler.klass_info["select_fields"]}
        self.related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def rows(self, values: dict[str, Any]) -> list[list[Any]]:
        parameters = [
            each.output_field.get_db_prep_value(values[each.name], connection) if isinstance(each, Parameter) else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            return list(self.compiler.apply_converters(cursor.fetchall(), self.converters))

    def instance(self, row: list[Any]) -> Any:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, list(self.own), [row[place] for place in self.own.values()])
        for populator in self.related:
            populator.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance
