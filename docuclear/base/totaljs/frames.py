"""A table's rows as polars frames, a block at a time, with the values and the errors of `TableSchema.decode`.

polars splits the lines and converts the usual spellings. Any other cell goes to the cell decoder, and a block that
polars would split differently, or that is damaged, goes to the line decoder. That gives polars' speed with one
definition of the format.
"""

import json
from collections import deque
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import polars as pl

from docuclear.base.totaljs.lines import decode_line, live_lines
from docuclear.base.totaljs.schema import UNESCAPES, TableSchema, decode_cell

LINE = "|line"  # a row's line number, under a name that no column can have
DTYPES: dict[str, pl.DataType] = {
    "string": pl.String(),
    "number": pl.Float64(),
    "boolean": pl.Boolean(),
    "date": pl.Datetime("us", "UTC"),
    "object": pl.String(),  # JSON text
}
_MARKER = "|marker"
_BLOCK_BYTES = 4 << 20
_YEARS_1_TO_9999 = -62_135_596_800_000, 253_402_300_799_999
_skim_json = msgspec.json.Decoder(msgspec.Raw).decode


def read_frames(
    path: Path, file: BinaryIO, schema: TableSchema, line: int, names: Collection[str], block_bytes: int = _BLOCK_BYTES
) -> Iterator[pl.DataFrame]:
    """`LINE` and the named columns of the rows after line `line`, the last one read. Gives one frame or more."""
    while True:
        data = file.read(block_bytes)
        # The deleted first line stands for line `line`, and keeps polars from taking a row for a BOM or a zlib header.
        block = b"".join((b"-\n", data, file.readline() if len(data) == block_bytes else b""))
        try:
            frame, lines = _by_column(block, schema, line, names)
        except (ValueError, OverflowError, pl.exceptions.ComputeError):
            frame, lines = _by_line(path, block, schema, line, names), block.count(b"\n")
        yield frame
        if len(data) < block_bytes or not block.endswith(b"\n"):
            return
        line += lines - 1


def _by_line(path: Path, block: bytes, schema: TableSchema, first: int, names: Collection[str]) -> pl.DataFrame:
    lines = [line._replace(number=first + line.number - 1) for line in live_lines(block)]
    rows = [decode_line(path, line, schema.decode) for line in lines]
    columns = (_series(name, kind, [row[name] for row in rows]) for name, kind in schema.columns if name in names)
    return pl.DataFrame([pl.Series(LINE, [line.number for line in lines], pl.get_index_type()), *columns])


def _by_column(block: bytes, schema: TableSchema, first: int, names: Collection[str]) -> tuple[pl.DataFrame, int]:
    if b"\r" in block and b"\r" in (block := block.replace(b"\r\n", b"\n")):
        raise ValueError("polars drops a carriage return from the end of any cell")
    # Dates and objects are read even when they are not wanted, since only they can be damaged.
    read = {name: kind for name, kind in schema.columns if name in names or kind in ("date", "object")}
    split = pl.scan_csv(
        block,
        has_header=False,
        separator="|",
        quote_char=None,
        schema=dict.fromkeys([_MARKER, *dict(schema.columns)], pl.String),
        empty_string_is_null=False,
        truncate_ragged_lines=True,
        extra_columns="ignore",
        missing_columns="insert",
    )
    lines = split.select(_MARKER, *read).collect().with_row_index(LINE, first)
    is_row = (lines[_MARKER] == "+") | (lines[_MARKER] == "*")
    if len(unmarked := lines[LINE].filter(~is_row & ~lines[_MARKER].str.starts_with("-"))):
        texts = block.split(b"\n")
        if any(texts[number - first].strip() for number in unmarked):
            raise ValueError("a line is neither a row nor blank")
    rows = lines.filter(is_row)
    escaped = (rows[_MARKER] == "*").arg_true()
    columns = [_typed(_unescaped(rows[name], escaped, schema), kind) for name, kind in read.items()]
    return pl.DataFrame([rows[LINE], *(column for column in columns if column.name in names)]), lines.height


def _unescaped(cells: pl.Series, escaped: pl.Series, schema: TableSchema) -> pl.Series:
    cells = cells.fill_null("")
    if (some := cells.gather(escaped)).str.contains("%", literal=True).any():
        cells = cells.scatter(escaped, some.str.replace_many(UNESCAPES))
    return cells.str.strip_chars_end(" ") if schema.fixed_width else cells


def _typed(cells: pl.Series, kind: str) -> pl.Series:
    if kind == "string":
        return cells
    if kind == "boolean":
        return cells.is_in(["1", "true", "on"])
    values = {"number": _numbers, "date": _dates, "object": _objects}[kind](cells)
    if len(unusual := (values.is_null() & (cells != "")).arg_true()):
        decoded = [decode_cell(cell, kind) for cell in cells.gather(unusual)]
        values = values.scatter(unusual, _series(cells.name, kind, decoded))
    return values.fill_null(0) if kind == "number" else values


def _numbers(cells: pl.Series) -> pl.Series:
    numbers = cells.cast(pl.Float64, strict=False)
    return _only(numbers, numbers.is_finite())


def _dates(cells: pl.Series) -> pl.Series:
    milliseconds = cells.cast(pl.Int64, strict=False)
    return (_only(milliseconds, milliseconds.is_between(*_YEARS_1_TO_9999)) * 1000).cast(DTYPES["date"])


def _objects(cells: pl.Series) -> pl.Series:
    objects = _only(cells, (cells != "") & ~cells.str.contains(r"^\s*null"))
    try:
        deque(map(_skim_json, objects.drop_nulls().to_list()), maxlen=0)
    except msgspec.DecodeError:
        return cells.clear(len(cells))
    return objects


def _only(values: pl.Series, kept: pl.Series) -> pl.Series:
    return values if kept.all() else values.zip_with(kept.fill_null(False), values.clear(len(values)))


def _series(name: str, kind: str, values: list[Any]) -> pl.Series:
    if kind == "object":
        values = [None if value is None else json.dumps(value, separators=(",", ":")) for value in values]
    return pl.Series(name, map(float, values) if kind == "number" else values, DTYPES[kind])
