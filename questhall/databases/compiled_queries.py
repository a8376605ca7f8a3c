"""For the queries that pages make again and again. Django takes longer to write one than to run it."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row")


class Parameter(models.Expression):
    """Stands for a value that is given by name each time the query runs."""

    def __init__(self, name: str, output_field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class ListParameter(Parameter):
    """Stands for the list of an `__in` that every row must pass. Given an empty one, the query isn't run."""

    @property
    def mark(self) -> str:
        return f"%s /* {self.name} */"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return self.mark, [self]


class CompiledQuery(Generic[Row]):
    """A query whose SQL is written once, so all that varies must be a `Parameter`. Its rows are its queryset's.

    `stand_ins` maps made-up values in the SQL to the parameters that replace them, for filters that take no expression.
    """

    def __init__(
        self, write: Callable[[], models.QuerySet[Any, Row]], stand_ins: Mapping[str, Parameter] | None = None
    ) -> None:
        self._write, self._stand_ins = write, stand_ins or {}

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: Any) -> list[Row]:
        rows, compiler, sql, parameters = self._compiled
        connection, filled = connections[DEFAULT_DB_ALIAS], []
        for each in parameters:
            if isinstance(each, ListParameter):
                if not values[each.name]:
                    return []
                sql = sql.replace(each.mark, ", ".join(["%s"] * len(values[each.name])))
                filled += [each.output_field.get_db_prep_value(value, connection) for value in values[each.name]]
            elif isinstance(each, Parameter):
                filled.append(each.output_field.get_db_prep_value(values[each.name], connection))
            else:
                filled.append(each)
        # Django reads the rows as it always does, by a compiler that has its answer ready. Threads share the originals.
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, list[Any]]:
        rows = self._write()
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return rows, compiler, sql, [self._stand_ins.get(str(each), each) for each in parameters]


ID, IDS = Parameter("id", models.UUIDField()), ListParameter("ids", models.UUIDField())
USER, MOMENT = Parameter("user", models.UUIDField()), Parameter("moment", models.DateTimeField())
