"""One comparison. On a typed column it is a polars expression. Inside an object, each value's own type decides it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

import polars as pl

from docuclear.base.errors import InputError
from docuclear.operations.tables.cells import typed
from docuclear.operations.tables.fields import QueryField, kind_of

Span = tuple[Any, Any]  # the least and the greatest value that an operand stands for: a bare date is a whole day
Test = Callable[[Any], bool]

# The subject is a polars expression or a plain value.
COMPARISONS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "=": lambda subject, least, most: subject == least if least == most else (subject >= least) & (subject <= most),
    "<": lambda subject, least, _: subject < least,
    "<=": lambda subject, _, most: subject <= most,
    ">": lambda subject, _, most: subject > most,
    ">=": lambda subject, least, _: subject >= least,
}
_SPELLINGS = {"==": "=", "<>": "!="}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def operator_and_operand(terms: Sequence[Any]) -> tuple[str, Any]:
    if len(terms) not in (1, 2):
        raise InputError("Give a field and a value, or a field, an operator and a value.")
    return ("=", terms[0]) if len(terms) == 1 else (terms[0], terms[1])


def checked_operator(operator: str) -> tuple[str, bool]:
    """A key of `COMPARISONS`, and whether its answer is to be negated."""
    spelt = _SPELLINGS.get(operator, operator)
    if spelt not in (*COMPARISONS, "!="):
        raise InputError(f"'{operator}' is not an operator. Use =, !=, <, <=, > or >=.")
    return ("=", True) if spelt == "!=" else (spelt, False)


def column_test(field: QueryField, operator: str, operand: Any) -> pl.Expr:
    least, most = _span(operand, field.kind, field.name)
    if least is None:
        return pl.col(field.column).is_null() & (operator == "=")
    expression: pl.Expr = COMPARISONS[operator](pl.col(field.column), least, most)
    return expression


def _span(operand: Any, kind: str, name: str) -> Span:
    value = typed(operand, kind, name)
    if kind == "number":
        value = float(value)
    is_day = type(operand) is date or (isinstance(operand, str) and len(operand.strip()) <= len("2026-01-31"))
    return value, value + timedelta(days=1, microseconds=-1) if kind == "date" and value and is_day else value


def value_test(operator: str, operand: Any) -> Test:
    if operand is None or isinstance(operand, dict | list):
        return lambda value: operator == "=" and value == operand
    spans: dict[str, Span] = {}
    for kind in ("string", "number", "boolean", "date"):
        with suppress(InputError):
            spans[kind] = _span(operand, kind, "")
    is_date = "date" in spans and (isinstance(operand, date) or moment_in(operand) is not None)
    is_number, holds = kind_of(operand) == "number", COMPARISONS[operator]

    def test(value: Any) -> bool:
        kind = kind_of(value)
        if is_date and (moment := moment_in(value)):
            kind, value = "date", moment
        elif is_number and kind == "string":
            try:
                kind, value = "number", float(value)
            except ValueError:
                return False
        elif value is None:
            return operator == "=" and operand == ""  # the command line has no other way to write a null
        return kind in spans and holds(value, *spans[kind])

    return test


def moment_in(value: Any) -> datetime | None:
    if isinstance(value, str) and _DAY.match(value):
        with suppress(InputError):
            moment: datetime = typed(value, "date", "")
            return moment
    return None
