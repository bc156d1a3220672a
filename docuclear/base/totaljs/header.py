"""The header of a table that a user names or declares, which unlike our own may be anything."""

import re
from collections.abc import Iterable
from pathlib import Path

from docuclear.base.errors import InputError
from docuclear.base.totaljs.lines import RecordLine, live_lines
from docuclear.base.totaljs.schema import TableSchema

_READABLE_NAME = re.compile(r"[\w$@][\w$@ .-]*")
# Total.js puts a column's name into the code that it compiles for a filter.
_DECLARED_COLUMN = re.compile(r"\s*[a-z_]\w*\s*(:\s*(string|number|boolean|bool|date|object)\s*)?", re.I | re.ASCII)
_LONGEST_HEADER = 2000
_EXAMPLE = "id:string|score:number|open:boolean|at:date|detail:object"


def read_header(path: Path, lines: Iterable[bytes]) -> tuple[TableSchema, int]:
    """The schema, and the number of its line. No later line is consumed."""
    for number, data in enumerate(lines, start=1):
        if line := next(live_lines(data), None):
            if schema := _schema_on(line):
                return schema, number
            break
    raise InputError(f"{path} is not a Total.js table, which starts with a header such as {_EXAMPLE}.")


def declared_schema(text: str) -> TableSchema:
    for column in re.split(r"[|,;]", text):
        if not _DECLARED_COLUMN.fullmatch(column):
            raise InputError(f"{column!r} is not a column. Write a schema as {_EXAMPLE}.")
    if not _has_distinct_names(schema := TableSchema.parse(text)):
        raise InputError(f"The schema {text!r} names a column twice. Rename one of them.")
    if len(schema.header) > _LONGEST_HEADER:
        raise InputError(f"The schema is longer than the {_LONGEST_HEADER:,} characters that Total.js reads.")
    return schema


def _schema_on(line: RecordLine) -> TableSchema | None:
    try:
        schema = TableSchema.parse(line.text)
    except UnicodeDecodeError:
        return None
    is_readable = all(_READABLE_NAME.fullmatch(name) for name, _ in schema.columns)
    return schema if is_readable and _has_distinct_names(schema) else None


def _has_distinct_names(schema: TableSchema) -> bool:
    return len(dict(schema.columns)) == len(schema.columns)
