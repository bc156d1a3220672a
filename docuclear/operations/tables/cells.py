"""A user's values, as the types of a table's columns. What does not fit is refused, where Total.js would store junk."""

import math
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import msgspec

from docuclear.base.clock import to_moment
from docuclear.base.errors import InputError
from docuclear.base.phrases import clipped
from docuclear.base.totaljs.schema import Row, TableSchema, decode_cell
from docuclear.base.values import to_boolean, to_number
from docuclear.operations.tables.fields import field_named

_EXPECTED = {
    "string": "text",
    "number": "a number that JavaScript can hold",
    "boolean": "true or false",
    "date": "a date, such as 2026-01-31 or 2026-01-31T09:30:00Z",
    "object": "a JSON value",
}


def quoted(value: object) -> str:
    """A user's value, as a message shows it."""
    return f"'{clipped(str(value), 60)}'"


def typed(value: Any, kind: str, name: str) -> Any:
    """None gives what Total.js reads for a null."""
    try:
        return decode_cell("", kind) if value is None else _converted(value, kind)
    except (ValueError, TypeError, OverflowError, InputError):
        raise InputError(f"{name} takes {_EXPECTED[kind]}, not {quoted(value)}.") from None


def typed_row(schema: TableSchema, row: object) -> Row:
    if not isinstance(row, Mapping) or not row:
        raise InputError(
            f'A row gives columns their values, as in {{"{schema.columns[0][0]}": …}}, and {quoted(row)} does not.'
        )
    fields = {name: field_named(schema, str(name)) for name in row}
    for field in fields.values():
        if field.path:
            raise InputError(f"{field.name} is part of an object. Give the whole of {field.column}.")
    return {name: typed(row[name], field.kind, name) for name, field in fields.items()}


def encoded(schema: TableSchema, row: Row) -> str:
    try:
        return schema.encode(row)
    except ValueError as error:
        raise InputError(
            f"Total.js could not read this row back, because {error}. Use an object column, which can hold any text."
        ) from None


def _converted(value: Any, kind: str) -> Any:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    if kind == "object":
        msgspec.json.encode(value)
        return value
    if kind == "string" and (is_number or isinstance(value, str)):
        return str(value).encode().decode()
    if kind == "number" and (is_number or isinstance(value, str)):
        number = to_number(value) if isinstance(value, str) else value
        if math.isfinite(number) and not (isinstance(number, int) and float(number) != number):
            return number if type(number) is int else float(number)
    if kind == "boolean":
        return to_boolean(str(value))
    if kind == "date" and isinstance(value, date | str):
        return None if value == "" else _in_milliseconds(to_moment(value))
    if kind == "date" and is_number:
        return decode_cell(str(int(value)), "date")
    raise ValueError(kind)


def _in_milliseconds(moment: datetime) -> datetime:
    """As a column holds it, so that the moment that was inserted finds its row."""
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)
