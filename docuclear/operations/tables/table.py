"""A Total.js table for notebooks and programs."""

import os
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import polars as pl

from docuclear.base.errors import InputError
from docuclear.base.totaljs.schema import Row
from docuclear.operations.tables import filters, scalars
from docuclear.operations.tables.comparisons import operator_and_operand
from docuclear.operations.tables.fields import QueryField, field_named
from docuclear.operations.tables.query import Query
from docuclear.operations.tables.store import TableFile


class Table:
    """A `.table` file. With a `schema`, such as "id:string|score:number", the first insert creates it.

    A filter or an ordering gives a new Table, and leaves this one as it was. Each answer reads the file afresh.
    A field is a column, or a dotted path into an object column. Times are UTC.
    """

    def __init__(self, path: str | os.PathLike[str], schema: str | None = None) -> None:
        self._store = TableFile(Path(path).expanduser().absolute(), schema)
        self._query = Query()

    @property
    def columns(self) -> dict[str, str]:
        """Each column's type, in order."""
        return dict(self._store.schema.columns)

    def where(self, field: str, *comparison: Any) -> "Table":
        """`where("open", True)` or `where("score", ">=", 5)`. A bare date stands for that whole day."""
        return self._filtered(filters.compare(self._field(field), *operator_and_operand(comparison)))

    def between(self, field: str, least: Any, most: Any) -> "Table":
        """Both ends are included."""
        return self._filtered(filters.between(self._field(field), least, most))

    def in_(self, field: str, values: Iterable[Any]) -> "Table":
        return self._filtered(filters.among(self._field(field), values, negated=False))

    def not_in(self, field: str, values: Iterable[Any]) -> "Table":
        return self._filtered(filters.among(self._field(field), values, negated=True))

    def search(self, field: str, text: str, at: Literal["beg", "end"] | None = None) -> "Table":
        """Plain text in any letter case. An empty text matches nothing."""
        return self._filtered(filters.search(self._field(field), text, at))

    def year(self, field: str, *comparison: Any) -> "Table":
        return self._filtered(filters.calendar(self._field(field), "year", *operator_and_operand(comparison)))

    def month(self, field: str, *comparison: Any) -> "Table":
        return self._filtered(filters.calendar(self._field(field), "month", *operator_and_operand(comparison)))

    def day(self, field: str, *comparison: Any) -> "Table":
        return self._filtered(filters.calendar(self._field(field), "day", *operator_and_operand(comparison)))

    def sort(self, field: str, *, descending: bool = False) -> "Table":
        """Total.js's "score_desc" and "score_asc" will do too. A further sort breaks this one's ties."""
        name, _, direction = field.rpartition("_")
        if direction in ("asc", "desc") and field not in self.columns:
            field, descending = name, direction == "desc"
        return self._with(order=(*self._query.order, (self._field(field), descending)))

    def newest_first(self) -> "Table":
        """From the end of the file."""
        return self._with(newest_first=True)

    def skip(self, count: int) -> "Table":
        return self._with(skip=_at_least(0, count, "skip"))

    def take(self, count: int) -> "Table":
        return self._with(take=_at_least(1, count, "take"))

    def find(self, *fields: str) -> list[Row]:
        """The rows, with these fields or with every column."""
        frame, chosen = self._select(*(names := fields or tuple(self.columns)))
        return [dict(zip(names, row, strict=True)) for row in zip(*(f.values(frame) for f in chosen), strict=True)]

    def find2(self, *fields: str) -> list[Row]:
        """Total.js's name for `newest_first().find()`."""
        return self.newest_first().find(*fields)

    def frame(self, *fields: str) -> pl.DataFrame:
        """As `find`, in polars. An object is JSON text."""
        frame, chosen = self._select(*dict.fromkeys(fields or self.columns))
        return pl.DataFrame([field.series(frame) for field in chosen])

    def count(self) -> int:
        return self._select()[0].height

    def sum(self, field: str) -> float:
        return scalars.total(self._select(field)[0], self._field(field))

    def avg(self, field: str) -> float | None:
        return scalars.average(self._select(field)[0], self._field(field))

    def min(self, field: str) -> Any:
        return scalars.extreme(self._select(field)[0], self._field(field), greatest=False)

    def max(self, field: str) -> Any:
        return scalars.extreme(self._select(field)[0], self._field(field), greatest=True)

    def group(self, field: str, sum: str | None = None) -> dict[Any, float]:
        """For each value of `field`, its number of rows, or its total of the field `sum`."""
        frame, chosen = self._select(field) if sum is None else self._select(field, sum)
        return scalars.groups(frame, chosen[0], None if sum is None else chosen[1])

    def insert(self, rows: Mapping[str, Any] | Iterable[Mapping[str, Any]]) -> int:
        """Adds one row or many, all or none. Like every edit, it returns how many rows it touched."""
        self._refuse_a_query("insert")
        return self._store.insert([rows] if isinstance(rows, Mapping | str) else list(rows))

    def update(self, values: Mapping[str, Any], *, all_rows: bool = False) -> int:
        return self._store.update(self._query_to_edit("update", all_rows), values)

    def remove(self, *, all_rows: bool = False) -> int:
        """Marks the rows as removed. Their text stays in the file until `clean`."""
        return self._store.remove(self._query_to_edit("remove", all_rows))

    def clean(self) -> int:
        """Drops the lines of removed rows."""
        self._refuse_a_query("clean")
        return self._store.clean()

    def _field(self, name: str) -> QueryField:
        return field_named(self._store.schema, name)

    def _select(self, *names: str) -> tuple[pl.DataFrame, list[QueryField]]:
        fields = list(map(self._field, names))
        return self._store.select(self._query, fields), fields

    def _filtered(self, added: filters.Filter) -> "Table":
        return self._with(filters=(*self._query.filters, added))

    def _with(self, **changes: Any) -> "Table":
        table = copy(self)
        table._query = replace(self._query, **changes)
        return table

    def _query_to_edit(self, verb: str, all_rows: bool) -> Query:
        if not (self._query.filters or all_rows):
            raise InputError(f"There is no filter. To {verb} every row, give --all (in Python, all_rows=True).")
        return self._query

    def _refuse_a_query(self, verb: str) -> None:
        if self._query.filters or self._query != Query():
            raise InputError(f"`{verb}` works on the whole table, and takes no filter, order, skip or take.")


def _at_least(least: int, count: int, what: str) -> int:
    if not isinstance(count, int) or count < least:
        raise InputError(f"`{what}` needs a whole number, {least} or more, not '{count}'.")
    return min(count, 2**31)
