"""The filters of a query."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import polars as pl

from docuclear.base.errors import InputError
from docuclear.operations.tables.cells import typed
from docuclear.operations.tables.comparisons import (
    COMPARISONS,
    Test,
    checked_operator,
    column_test,
    moment_in,
    value_test,
)
from docuclear.operations.tables.fields import QueryField

_CALENDAR = {"year": 9999, "month": 12, "day": 31}


class Filter(NamedTuple):
    field: QueryField
    test: pl.Expr | Test  # a function, for one value or one element of an array, where the field is in an object
    negated: bool = False

    def apply(self, frame: pl.DataFrame) -> pl.DataFrame:
        if isinstance(test := self.test, pl.Expr):
            return frame.filter(test.fill_null(False) != self.negated)
        values = self.field.values(frame)
        try:
            hits = list(map(lru_cache(maxsize=None, typed=True)(test), values))
        except TypeError:  # an array or an object, which has no hash
            hits = [test(value) or (isinstance(value, list) and any(map(test, value))) for value in values]
        return frame.filter(pl.Series(hits, dtype=pl.Boolean) != self.negated)


def compare(field: QueryField, operator: str, operand: Any) -> Filter:
    operator, negated = checked_operator(operator)
    test = value_test(operator, operand) if field.kind == "object" else column_test(field, operator, operand)
    return Filter(field, test, negated)


def between(field: QueryField, least: Any, most: Any) -> Filter:
    if field.kind != "object":
        return Filter(field, column_test(field, ">=", least) & column_test(field, "<=", most))
    low, high = value_test(">=", least), value_test("<=", most)
    return Filter(field, lambda value: low(value) and high(value))


def among(field: QueryField, operands: Iterable[Any], *, negated: bool) -> Filter:
    listed = [operands] if isinstance(operands, str) or not isinstance(operands, Iterable) else list(operands)
    if field.kind == "object":
        tests = [value_test("=", operand) for operand in listed]
        return Filter(field, lambda value: any(test(value) for test in tests), negated)
    if field.kind == "date":
        return Filter(field, pl.any_horizontal(False, *(column_test(field, "=", day) for day in listed)), negated)
    values = [typed(operand, field.kind, field.name) for operand in listed]
    return Filter(
        field, pl.col(field.column).is_in([*map(float, values)] if field.kind == "number" else values), negated
    )


def search(field: QueryField, text: str, at: str | None) -> Filter:
    if at not in (None, "beg", "end"):
        raise InputError(f"A search is at 'beg' or 'end', or anywhere, not at '{at}'.")
    _require(field, "string", "A search")
    sought = typed(text, "string", "A search").lower()
    if field.kind == "object":
        finds = {None: str.__contains__, "beg": str.startswith, "end": str.endswith}[at]
        return Filter(field, lambda value: bool(sought) and any(finds(t.lower(), sought) for t in _texts(value)))
    cells = pl.col(field.column).str.to_lowercase().str
    found = {
        None: cells.contains(sought, literal=True),
        "beg": cells.starts_with(sought),
        "end": cells.ends_with(sought),
    }
    return Filter(field, found[at] & bool(sought))


def calendar(field: QueryField, part: str, operator: str, operand: Any) -> Filter:
    _require(field, "date", f"A {part}")
    number = typed(operand, "number", f"A {part}")
    if number not in range(1, _CALENDAR[part] + 1):
        raise InputError(f"A {part} is from 1 to {_CALENDAR[part]}, not {operand}.")
    operator, negated = checked_operator(operator)

    def holds(subject: Any) -> Any:
        return subject != number if negated else COMPARISONS[operator](subject, number, number)

    if field.kind == "date":
        return Filter(field, holds(getattr(pl.col(field.column).dt, part)()))
    return Filter(field, lambda value: (moment := moment_in(value)) is not None and holds(getattr(moment, part)))


def _require(field: QueryField, kind: str, what: str) -> None:
    if field.kind not in (kind, "object"):
        raise InputError(f"{what} needs a {kind} column, and {field.name} is a {field.kind}.")


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _texts(item)]
    return [value] if isinstance(value, str) else []
