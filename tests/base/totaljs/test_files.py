import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docuclear.base.errors import StoreError
from docuclear.base.totaljs.schema import TableSchema
from docuclear.base.totaljs.table import table_lines
from tests.corpus import FOLDER
from tests.whole_files import append_documents, append_rows, read_documents, read_table

GOLDEN = FOLDER.parent / "formats" / "totaljs-golden"
needs_golden = pytest.mark.skipif(not GOLDEN.is_dir(), reason="the golden files lie beside DOCUCLEAR_CORPUS")
SCHEMA = TableSchema.parse("id:string|text:string|score:number|open:boolean|at:date|detail:object")
MOMENT = datetime(2025, 3, 4, 5, 6, 7, 89000, tzinfo=UTC)
ROWS = [
    {"id": "plain", "text": " “spaces” 😀\u2028\t", "score": 1.5, "open": True, "at": MOMENT, "detail": {"n": [1]}},
    {"id": "empty", "text": "", "score": 0, "open": False, "at": None, "detail": None},
    {"id": "a|b", "text": "c|d\r\ne", "score": -1e-7, "open": False, "at": None, "detail": {"m": "| %7C %0A |\n"}},
    {"id": "token", "text": "a%7Cb", "score": 1e21, "open": False, "at": None, "detail": ["|", "%7C"]},
    {"id": "old", "text": "", "score": 3, "open": False, "at": MOMENT.replace(year=1938), "detail": "text"},
]


def loads(text):
    """JSON from Total.js, which turns timestamps into dates wherever it finds them."""
    return json.loads(text, object_hook=lambda o: datetime.fromisoformat(o["$date"]) if "$date" in o else o)


def revived(value):
    if isinstance(value, dict):
        return {key: revived(item) for key, item in value.items()}
    if isinstance(value, list):
        return [revived(item) for item in value]
    is_stamp = isinstance(value, str) and value[10:11] == "T" and value.endswith("Z")
    return datetime.fromisoformat(value) if is_stamp else value


@needs_golden
@pytest.mark.parametrize("name", ["cleaned.table", "edits.table", "escapes.table", "types.table", "documents.nosql"])
def test_a_golden_file_reads_as_totaljs_reads_it(name):
    rows = read_documents(GOLDEN / name) if name.endswith("nosql") else read_table(GOLDEN / name)
    assert revived(rows) == revived(loads((GOLDEN / f"{name}.expected.json").read_text()))


@needs_golden
def test_a_fixed_width_table_reads_alike_except_that_empty_cells_are_empty():
    first, second = loads((GOLDEN / "fixed-width.table.expected.json").read_text())
    assert read_table(GOLDEN / "fixed-width.table") == [first, {**second, "text": "", "at": None}]


@needs_golden
def test_where_totaljs_returns_junk_the_line_is_named():
    with pytest.raises(StoreError, match=r"damaged\.table line 2 is damaged \(detail holds"):
        read_table(GOLDEN / "damaged.table")
    schema, lines = table_lines(GOLDEN / "damaged.table")
    assert schema.decode(lines[3].text) == loads((GOLDEN / "damaged.table.expected.json").read_text())[3]


def test_totaljs_reads_our_table_exactly(tmp_path, totaljs):
    append_rows(tmp_path / "t.table", SCHEMA, ROWS)
    assert loads(totaljs("return await TABLE('~' + args[0]).find().promise();", tmp_path / "t.table")) == ROWS
    assert read_table(tmp_path / "t.table") == ROWS


def test_we_read_what_totaljs_inserts_updates_and_removes(tmp_path, totaljs):
    append_rows(tmp_path / "t.table", SCHEMA, [])
    found = totaljs(
        """
        const table = TABLE('~' + args[0]);
        for (const id of ['a', 'b', 'c'])
            await table.insert({id, text: 'x|y\\nz', score: 2.5, open: true, at: new Date(5), detail: [id]}).promise();
        await table.modify({text: 'a much longer text than the padding has room for'}).where('id', 'a').promise();
        await table.remove().where('id', 'b').promise();
        return await table.find().promise();
        """,
        tmp_path / "t.table",
    )
    assert [row["id"] for row in loads(found)] == ["c", "a"]
    assert read_table(tmp_path / "t.table") == loads(found)


def test_nosql_agrees_with_totaljs_both_ways(tmp_path, totaljs):
    stamp = "2025-01-02T03:04:05.006Z"
    ours = [{"id": "a", "text": 'a|b\n"😀"\u2028'}, {"id": "b", stamp: 1, "said": f'at "{stamp}'}, {"id": "c"}]
    append_documents(tmp_path / "d.nosql", ours)
    found = totaljs(
        """
        const store = NOSQL('~' + args[0]), before = await store.find().promise();
        await store.modify({ok: true}).where('id', 'c').promise();
        await store.insert({id: 'd'}).promise();
        return before;
        """,
        tmp_path / "d.nosql",
    )
    assert loads(found) == ours
    assert read_documents(tmp_path / "d.nosql") == [*ours[:2], {"id": "c", "ok": True}, {"id": "d"}]


AWKWARD = st.lists(st.sampled_from(["|", "\n", "\r", "%", "7C", "%0A", "\\", '"', "é", " ", "-"])).map("".join)


@given(text=AWKWARD | st.text(), detail=st.dictionaries(AWKWARD, AWKWARD), score=st.floats(-1e30, 1e30))
def test_a_row_comes_back_exactly_or_is_refused(text, detail, score):
    row = {"id": "x", "text": text, "score": score, "open": True, "at": MOMENT, "detail": detail}
    if any(c in text for c in "|\r\n") and any(token in text for token in ("%7C", "%0A", "%0D")):
        with pytest.raises(ValueError, match="text holds"):
            SCHEMA.encode(row)
    else:
        assert "\n" not in SCHEMA.encode(row)
        assert SCHEMA.decode(SCHEMA.encode(row)) == row
