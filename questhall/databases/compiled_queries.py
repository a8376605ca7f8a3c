"""For the queries that pages make again and again. Django takes longer to write one than to run it.

This follows Django's `ModelIterable`, and a test compares the two.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    NamedValuesListIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.models.utils import create_namedtuple_class

Row = TypeVar("Row")
PLAIN_SHAPES: dict[type, Callable[[Any], Any]] = {ValuesListIterable: tuple, FlatValuesListIterable: itemgetter(0)}


class Parameter(models.Expression):
    """Stands for a value that is given by name each time the query runs. It can't be None, or a list."""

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


ID, IDS = Parameter("id", models.UUIDField()), ListParameter("ids", models.UUIDField())
USER, MOMENT = Parameter("user", models.UUIDField()), Parameter("moment", models.DateTimeField())


class CompiledQuery(Generic[Row]):
    """A query for models or a `values_list`, whose SQL is written once, when it first runs.

    `stand_ins` maps made-up values in the SQL to the parameters that replace them, for filters that take no expression.
    """

    def __init__(
        self, write: Callable[[], models.QuerySet[Any, Row]], stand_ins: Mapping[str, Parameter] | None = None
    ) -> None:
        self._write, self._stand_ins = write, stand_ins or {}

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: Any) -> list[Row]:
        return list(map(self._compiled.shape, self._compiled.rows(values)))

    @cached_property
    def _compiled(self) -> "_Compiled":
        return _Compiled(self._write(), self._stand_ins)


class _Compiled:
    def __init__(self, queryset: Any, stand_ins: Mapping[str, Parameter]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.compiler, self.model = compiler, queryset.model
        self.sql, parameters = compiler.as_sql()
        self.parameters = [stand_ins.get(str(each), each) for each in parameters]
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.shape: Callable[[Any], Any]
        if queryset._iterable_class is ModelIterable:
            places = compiler.klass_info["select_fields"]
            self.own = {compiler.select[place][0].target.attname: place for place in places}
            self.related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
            self.shape = self.instance
        elif queryset._iterable_class is NamedValuesListIterable:
            self.shape = create_namedtuple_class(*queryset._fields)._make
        else:
            self.shape = PLAIN_SHAPES[queryset._iterable_class]

    def rows(self, values: dict[str, Any]) -> list[list[Any]]:
        sql, parameters, database = self.sql, [], connections[DEFAULT_DB_ALIAS]
        for each in self.parameters:
            if isinstance(each, ListParameter):
                if not (given := values[each.name]):
                    return []
                sql = sql.replace(each.mark, ", ".join(["%s"] * len(given)))
                parameters += [each.output_field.get_db_prep_value(value, database) for value in given]
            elif isinstance(each, Parameter):
                parameters.append(each.output_field.get_db_prep_value(values[each.name], database))
            else:
                parameters.append(each)
        with database.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(self.compiler.apply_converters(cursor.fetchall(), self.converters))

    def instance(self, row: list[Any]) -> Any:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, list(self.own), [row[place] for place in self.own.values()])
        for populator in self.related:
            populator.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance
