"""A `.table` file's header and live lines."""

from pathlib import Path

from docuclear.base.errors import StoreError
from docuclear.base.totaljs.lines import RecordLine, decode_line, live_lines
from docuclear.base.totaljs.schema import TableSchema


def table_lines(path: Path, expected: TableSchema | None = None) -> tuple[TableSchema, list[RecordLine]]:
    lines = list(live_lines(path.read_bytes()))
    schema = decode_line(path, lines[0], TableSchema.parse) if lines else None
    if schema is None or (expected and schema != expected):
        raise StoreError(f"{path} must start with the header {expected.header if expected else 'of a table'}.")
    return schema, lines[1:]
