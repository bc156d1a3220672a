"""Which rows a query selects, and in what order."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import polars as pl

from docuclear.base.errors import StoreError
from docuclear.base.totaljs.frames import LINE, read_frames
from docuclear.base.totaljs.header import read_header
from docuclear.base.totaljs.schema import TableSchema
from docuclear.operations.tables.fields import QueryField, as_json, kind_of
from docuclear.operations.tables.filters import Filter

# Unicode collation, which Total.js sorts by, puts these before the digits and in this order.
_PUNCTUATION = {mark: chr(rank) for rank, mark in enumerate("\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$", start=1)}


@dataclass(frozen=True)
class Query:
    filters: tuple[Filter, ...] = ()
    order: tuple[tuple[QueryField, bool], ...] = ()  # each key, and whether it descends
    newest_first: bool = False
    skip: int = 0
    take: int | None = None

    def run(self, path: Path, file: BinaryIO, expected: TableSchema, fields: Iterable[QueryField]) -> pl.DataFrame:
        """The selected rows' `LINE`, and the columns that hold these fields."""
        schema, header_line = read_header(path, file)
        if schema != expected:
            raise StoreError(f"The columns of {path} have changed since it was opened. Open it again.")
        kept = {field.column for field in fields} | {field.column for field, _ in self.order}
        filters = sorted(self.filters, key=lambda each: each.field.kind == "object")  # the slow ones see fewer rows
        frames = []
        for frame in read_frames(path, file, schema, header_line, kept | {each.field.column for each in filters}):
            for each in filters:
                frame = each.apply(frame)
            frames.append(frame[[LINE, *kept]])
        return self._ordered(pl.concat(frames)).slice(self.skip, self.take)

    def _ordered(self, frame: pl.DataFrame) -> pl.DataFrame:
        frame = frame.reverse() if self.newest_first else frame
        if not self.order:
            return frame
        keys = [(key, down != inverse) for field, down in self.order for key, inverse in _sort_keys(field, frame)]
        descending = [down for _, down in keys]
        by = [pl.lit(key.alias(f"|{index}")) for index, (key, _) in enumerate(keys)]
        return frame.sort(by, descending=descending, nulls_last=descending, maintain_order=True)


def _sort_keys(field: QueryField, frame: pl.DataFrame) -> list[tuple[pl.Series, bool]]:
    """Each with whether it runs against the direction of the sort. A null is less than any value."""
    if field.kind == "string":
        return _collated(frame[field.column])
    if field.kind != "object":
        return [(frame[field.column], False)]
    numbers: list[float | None] = []
    texts: list[str | None] = []
    for value in field.values(frame):
        is_number = kind_of(value) in ("number", "boolean")
        numbers.append(float(value) if is_number else None)
        texts.append(None if is_number or value is None else value if isinstance(value, str) else as_json(value))
    return [*_collated(pl.Series(texts, dtype=pl.String)), (pl.Series(numbers, dtype=pl.Float64), False)]


def _collated(texts: pl.Series) -> list[tuple[pl.Series, bool]]:
    """By letter, then by accent, then with lower case first."""
    accented = texts.str.normalize("NFKD").str.to_lowercase()
    letters = accented.str.replace_all(r"\p{M}", "").str.replace_many(_PUNCTUATION)
    return [(letters, False), (accented, False), (texts, True)]
