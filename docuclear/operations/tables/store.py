"""One table's file: running a query on it, and each edit behind the guards."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from docuclear.base.errors import InputError, StoreError
from docuclear.base.totaljs.claims import claimed
from docuclear.base.totaljs.edits import add_lines, rewriting
from docuclear.base.totaljs.frames import LINE
from docuclear.base.totaljs.header import declared_schema, read_header
from docuclear.base.totaljs.lines import RecordLine
from docuclear.operations.tables.cells import encoded, typed_row
from docuclear.operations.tables.fields import QueryField
from docuclear.operations.tables.guards import editable, is_ledger
from docuclear.operations.tables.ledger import request_sources, without_replaced_rows
from docuclear.operations.tables.query import Query


class TableFile:
    def __init__(self, path: Path, declared: str | None) -> None:
        self.path = path
        if declared is None and not path.exists():
            raise InputError(f"There is no table at {path}. Check the path, or give a schema to start a new one.")
        with self._reporting_errors("read"):
            if declared is None:
                with path.open("rb") as file:
                    self.schema = read_header(path, file)[0]
            else:
                self.schema = declared_schema(declared)
                self._check_columns()

    def select(self, query: Query, fields: Sequence[QueryField]) -> pl.DataFrame:
        with self._reporting_errors("read"):
            if not self.path.exists():
                return query.run(self.path, io.BytesIO(self.schema.header.encode()), self.schema, fields)
            with io.BytesIO(without_replaced_rows(self.path)) if is_ledger(self.path) else self.path.open("rb") as file:
                return query.run(self.path, file, self.schema, fields)

    def insert(self, given: Sequence[object]) -> int:
        rows = [typed_row(self.schema, row) for row in given]
        if is_ledger(self.path) and self.path.exists():
            return request_sources(self.path, rows)
        lines = [encoded(self.schema, row) for row in rows]
        with self._editing() as real:
            add_lines(real, self.schema, lines)
        return len(lines)

    def update(self, query: Query, values: object) -> int:
        changes = typed_row(self.schema, values)

        def updated(line: RecordLine) -> bytes:
            # Total.js escapes only the first "|" in a row. A later one pushes text beyond the last column.
            if any(cell.strip(". ") for cell in line.text.split("|")[1 + len(self.schema.columns) :]):
                raise StoreError(
                    f"{self.path} line {line.number} has text beyond its last column. Correct that line, or remove it."
                )
            return encoded(self.schema, self.schema.decode(line.text) | changes).encode()

        return self._edit(query, updated)

    def remove(self, query: Query) -> int:
        return self._edit(query, lambda line: b"-" + line.text[1:].encode())

    def clean(self) -> int:
        with self._rewriting() as lines:
            removed = [index for index, line in enumerate(lines) if line.startswith(b"-")]
            for index in removed:
                lines[index] = b""
        return len(removed)

    def _edit(self, query: Query, change: Callable[[RecordLine], bytes]) -> int:
        with self._rewriting() as lines:
            numbers = query.run(self.path, io.BytesIO(b"\n".join(lines)), self.schema, [])[LINE]
            for number in numbers:
                lines[number - 1] = change(RecordLine(number, 0, lines[number - 1]))
        return len(numbers)

    @contextmanager
    def _rewriting(self) -> Iterator[list[bytes]]:
        with self._editing() as real:
            if not real.exists():
                yield [self.schema.header.encode()]
                return
            with rewriting(real) as lines:
                yield lines

    @contextmanager
    def _editing(self) -> Iterator[Path]:
        real = editable(self.path)
        if self.schema.fixed_width:
            raise InputError(f"{self.path} has fixed-width columns, and can only be read. Edit it in Total.js.")
        with self._reporting_errors("write"):
            real.parent.mkdir(parents=True, exist_ok=True)
            with claimed(real):
                self._check_columns()
                yield real

    def _check_columns(self) -> None:
        if self.path.exists():
            with self.path.open("rb") as file:
                stored = read_header(self.path, file)[0]
            if stored.columns != self.schema.columns:
                raise InputError(f"{self.path} has the columns {stored.header}, not {self.schema.header}.")
            self.schema = stored

    @contextmanager
    def _reporting_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError) as error:
            raise InputError(f"Cannot {verb} {self.path} ({error.strerror}).") from error
