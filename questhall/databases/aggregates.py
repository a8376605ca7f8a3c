"""Aggregates that both databases have and Django hasn't."""

from typing import Any

from django.db.models import Aggregate, JSONField


class ObjectOf(Aggregate):
    """One JSON object from a column of keys and a column of JSON values."""

    function = "JSONB_OBJECT_AGG"
    output_field = JSONField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        # Without JSON(), each value would go in as a string.
        template = "JSON_GROUP_OBJECT(%(expressions)s))"
        return self.as_sql(compiler, connection, template=template, arg_joiner=", JSON(", **extra)
