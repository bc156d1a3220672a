"""One figure from the selected rows, or one for each group. Nulls are left out, and each element of an array counts."""

from typing import Any

import polars as pl

from docuclear.base.errors import InputError
from docuclear.base.totaljs.schema import whole_if_exact
from docuclear.operations.tables.fields import QueryField, as_json, kind_of


def total(frame: pl.DataFrame, field: QueryField) -> float:
    return whole_if_exact(float(_numbers(frame, field).sum()))


def average(frame: pl.DataFrame, field: QueryField) -> float | None:
    numbers = _numbers(frame, field)
    return whole_if_exact(float(numbers.sum()) / numbers.count()) if numbers.count() else None


def extreme(frame: pl.DataFrame, field: QueryField, *, greatest: bool) -> Any:
    """Inside an object, of its numbers, or failing any, of its texts."""
    values = _numbers(frame, field) if field.kind == "object" else frame[field.column]
    if field.kind == "object" and not values.count():
        values = pl.Series(
            [each for value in field.values(frame) for each in _elements(value) if isinstance(each, str)],
            dtype=pl.String,
        )
    found = values.max() if greatest else values.min()
    return whole_if_exact(found) if isinstance(found, float) else found


def groups(frame: pl.DataFrame, field: QueryField, summed: QueryField | None) -> dict[Any, float]:
    """In the order of each group's first row. An array or object is keyed by its JSON text."""
    amount = pl.len() if summed is None else pl.col("|amount").sum()
    frame = frame if summed is None else frame.with_columns(_row_totals(frame, summed).alias("|amount"))
    grouped = frame.group_by(field.column, maintain_order=True).agg(amount.cast(pl.Float64).alias("|amount"))
    found: dict[Any, float] = {}
    for value, figure in zip(field.values(grouped), grouped["|amount"], strict=True):
        key = as_json(value) if isinstance(value, dict | list) else value
        found[key] = whole_if_exact(found.get(key, 0) + figure)
    return found


def _numbers(frame: pl.DataFrame, field: QueryField) -> pl.Series:
    if field.kind == "object":
        return pl.Series([number for value in field.values(frame) for number in _numbers_in(value)], dtype=pl.Float64)
    if field.kind not in ("number", "boolean"):
        raise InputError(f"Only numbers add up, and {field.name} is a {field.kind}.")
    return frame[field.column].cast(pl.Float64)


def _row_totals(frame: pl.DataFrame, field: QueryField) -> pl.Series:
    if field.kind != "object":
        return _numbers(frame, field)
    return pl.Series([sum(_numbers_in(value), 0.0) for value in field.values(frame)], dtype=pl.Float64)


def _numbers_in(value: Any) -> list[float]:
    return [float(each) for each in _elements(value) if kind_of(each) in ("number", "boolean")]


def _elements(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
