"""Querying and editing any Total.js table. These need no home.

A field is a column, or a dotted path into an object column.
"""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from docuclear.base.errors import InputError
from docuclear.base.phrases import counted
from docuclear.base.spreadsheets.writer import is_parquet, write_parquet, write_sheet
from docuclear.home.actors import checked_actor
from docuclear.operations.tables.guards import home_of, is_ledger
from docuclear.operations.tables.table import Table

logger = logging.getLogger(__name__)

FilterKind = Literal["where", "year", "month", "day", "between", "in", "not_in", "search"]
Aggregate = Literal["sum", "min", "max", "avg"]


class RowFilter(Struct, frozen=True):
    """`where`, `year`, `month` and `day` take an operator and a value, `between` its two ends, `search` a text,
    and `in` and `not_in` any number of values."""

    kind: FilterKind
    field: str
    operands: Sequence[Any]


class TableQuery(Struct, frozen=True):
    """The rows of a file that pass every filter."""

    path: Path
    schema: str | None = None  # such as "id:string|score:number"; with it, the first insert creates the file
    filters: Sequence[RowFilter] = ()
    sort: Sequence[str] = ()  # fields, each with "_desc" to descend
    newest_first: bool = False
    skip: int = 0
    take: int | None = None


class TableRows(Struct, frozen=True):
    columns: list[str]
    rows: list[dict[str, Any]]
    total: int  # how many rows the query selects, whatever the limit


def find_rows(query: TableQuery, fields: Sequence[str] = (), *, limit: int | None = None) -> TableRows:
    """The rows, with these fields or with every column."""
    table = _open(query)
    total = None if limit is None else table.count()
    rows = (table.take(limit) if limit is not None and total and total > limit else table).find(*fields)
    return TableRows(list(dict.fromkeys(fields or table.columns)), rows, len(rows) if total is None else total)


def count_rows(query: TableQuery) -> int:
    return _open(query).count()


def aggregate_rows(query: TableQuery, aggregate: Aggregate, field: str) -> object:
    """A field's total, least value, greatest value or mean."""
    if aggregate not in get_args(Aggregate):
        raise InputError(f"There is no aggregate '{aggregate}'. Use one of {', '.join(get_args(Aggregate))}.")
    return getattr(_open(query), aggregate)(field)


def group_rows(query: TableQuery, field: str, *, sum_of: str | None = None) -> dict[Any, float]:
    """For each value of `field`, its number of rows, or its total of the field `sum_of`."""
    return _open(query).group(field, sum_of)


def export_rows(query: TableQuery, out: Path, fields: Sequence[str] = ()) -> int:
    """Saves the rows as a .csv, .tsv, .xlsx or .parquet file, and counts them."""
    table = _open(query)
    if is_parquet(out):
        write_parquet(out, frame := table.frame(*fields))
        return frame.height
    rows = table.find(*fields)
    cells = ({name: _sheet_cell(value) for name, value in row.items()} for row in rows)
    write_sheet(out, "Rows", list(fields or table.columns), cells)
    return len(rows)


def insert_rows(query: TableQuery, rows: Sequence[Mapping[str, Any]], *, actor: str) -> int:
    """Adds all the rows or none, and counts them. Rows for a home's ledger add sources, in the actor's name."""
    actor, table, path = checked_actor(actor), _open(query), query.path.expanduser().absolute()
    if not (is_ledger(path) and path.exists()):
        return _logged(actor, "inserted", table.insert(rows))
    from docuclear.api._sources import log_sources

    home = home_of(path).acting_as(actor)
    before = {source_id: history.source for source_id, history in home.ledger.read().sources.items()}
    if count := table.insert(rows):
        after, given = home.ledger.read().sources, dict.fromkeys(str(row["sourceId"]).strip() for row in rows)
        log_sources(home, "add", [id_ for id_ in given if id_ in after and after[id_].source != before.get(id_)])
    return count


def update_rows(query: TableQuery, values: Mapping[str, Any], *, all_rows: bool = False, actor: str) -> int:
    """Sets these values, and counts the rows. With no filter, it needs `all_rows`."""
    return _logged(checked_actor(actor), "updated", _open(query).update(values, all_rows=all_rows))


def remove_rows(query: TableQuery, *, all_rows: bool = False, actor: str) -> int:
    """Marks the rows as removed, and counts them. Their text stays in the file until `clean_table`."""
    return _logged(checked_actor(actor), "removed", _open(query).remove(all_rows=all_rows))


def clean_table(query: TableQuery, *, actor: str) -> int:
    """Drops the lines of removed rows from the file, and counts them."""
    return _logged(checked_actor(actor), "cleaned away", _open(query).clean())


def _open(query: TableQuery) -> Table:
    table = Table(query.path, query.schema)
    for row_filter in query.filters:
        table = _filtered(table, row_filter)
    for field in query.sort:
        table = table.sort(field)
    table = (table.newest_first() if query.newest_first else table).skip(query.skip)
    return table if query.take is None else table.take(query.take)


def _filtered(table: Table, row_filter: RowFilter) -> Table:
    field = row_filter.field
    match row_filter.kind, row_filter.operands:
        case ("where" | "year" | "month" | "day") as kind, [operator, value]:
            compare = {"where": table.where, "year": table.year, "month": table.month, "day": table.day}[kind]
            return compare(field, operator, value)
        case "between", [least, most]:
            return table.between(field, least, most)
        case "in", [*values]:
            return table.in_(field, values)
        case "not_in", [*values]:
            return table.not_in(field, values)
        case "search", [text]:
            return table.search(field, text)
    raise InputError(f"The filter '{row_filter.kind}' on {field} is unknown, or has the wrong number of values.")


def _sheet_cell(value: Any) -> Any:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list) else value


def _logged(actor: str, verb: str, count: int) -> int:
    """A user's own table has no decision log. Its path is left out, as it may name a customer."""
    logger.info("%s %s %s of a table", actor, verb, counted(count, "row"))
    return count
