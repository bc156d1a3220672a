"""Whole `.table` files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from docuclear.errors import StoreError
from docuclear.totaljs.lines import Line, decode_line, extend, live_lines
from docuclear.totaljs.schema import Row, Schema


def table_lines(path: Path, expected: Schema | None = None) -> tuple[Schema, list[Line]]:
    lines = list(live_lines(path.read_bytes()))
    schema = decode_line(path, lines[0], Schema.parse) if lines else None
    if schema is None or (expected and schema != expected):
        raise StoreError(f"{path} must start with the header {expected.header if expected else 'of a table'}")
    return schema, lines[1:]


def read_table(path: Path, expected: Schema | None = None) -> list[Row]:
    """The live rows in file order. A missing file has none."""
    if not path.exists():
        return []
    schema, lines = table_lines(path, expected)
    return [decode_line(path, line, schema.decode) for line in lines]


def append_rows(path: Path, schema: Schema, rows: Iterable[Mapping[str, Any]]) -> None:
    """Adds the rows all at once, creating the table if need be. The caller holds the file's lock."""
    extend(path, [schema.encode(row) for row in rows], opening=schema.header)
