"""Whole tables, with any values in them, under any damage."""

from contextlib import suppress
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from docuclear.base.totaljs.lines import edit_in_place
from docuclear.base.totaljs.schema import TableSchema
from docuclear.base.totaljs.table import table_lines
from tests.whole_files import append_rows, read_table

SCHEMA = TableSchema.parse("text:string|score:number|open:boolean|at:date|detail:object|last:string")
PIECES = ["|", "\n", "\r", "%", "7c", "\\", '"', " ", "-", "+", "*", "\u2028", "\x85", "\0", "\ufeff", "😀"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
NUMBERS = st.integers(-(2**53), 2**53) | st.floats(allow_nan=False, allow_infinity=False)
JSON = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT | st.just("%7C"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
MOMENTS = st.datetimes().map(lambda at: at.replace(microsecond=at.microsecond // 1000 * 1000, tzinfo=UTC))
ROWS = st.fixed_dictionaries(
    {"text": TEXT, "score": NUMBERS, "open": st.booleans(), "at": st.none() | MOMENTS, "detail": JSON, "last": TEXT}
)


@settings(max_examples=50)
@given(st.lists(ROWS, max_size=3), st.lists(ROWS, max_size=2), st.sets(st.integers(0, 2)))
def test_a_file_holds_exactly_the_rows_added_and_not_deleted(rows, added, deleted):
    with TemporaryDirectory() as folder:
        append_rows(path := Path(folder, "t.table"), SCHEMA, rows)
        assert read_table(path) == rows
        lines = [line for number, line in enumerate(table_lines(path)[1]) if number in deleted]
        edit_in_place(path, [SCHEMA.encode(row) for row in added], lines)
        assert read_table(path) == [row for number, row in enumerate(rows) if number not in deleted] + added


@given(st.lists(st.sampled_from(["", "1e999", "9" * 5000, "0001-01-01T00:00+05:00", "{", "%7C"]) | st.text(max_size=9)))
def test_any_line_is_a_row_or_a_value_error(cells):
    with suppress(ValueError):
        assert len(SCHEMA.decode("|".join(["*", *cells]))) == len(SCHEMA.columns)
