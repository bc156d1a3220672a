import json
from datetime import date

import polars as pl
import pytest

from docuclear import Table
from docuclear.base.errors import InputError
from tests.base.totaljs.samples import INTENDED, SCHEMA, SOUND, START, filtered, sample_rows, sample_table
from tests.base.totaljs.test_files import loads


@pytest.fixture
def table(tmp_path):
    return sample_table(tmp_path / "t.table")


def test_filters_select_what_totaljs_selects(table, tmp_path, totaljs):
    script = """
        const table = TABLE('~' + args[0]), answers = [];
        for (const filters of JSON.parse(args[1])) {
            const query = table.find();
            for (const [name, ...terms] of filters) query[name](...terms);
            answers.push(await query.promise());
        }
        return answers;
    """
    for filters, rows in zip(SOUND, loads(totaljs(script, tmp_path / "t.table", json.dumps(SOUND))), strict=True):
        assert 0 < len(rows) < 60, filters
        assert filtered(table, filters).find() == rows, filters


def test_order_and_scalars_are_those_of_totaljs(table, tmp_path, totaljs):
    script = """
        const table = TABLE('~' + args[0]), sorted = key => table.find().sort(key).promise();
        return [
            await sorted('text_asc'), await sorted('score_desc'), await sorted('at_asc'),
            await table.find().where('open', true).skip(3).take(4).promise(),
            await table.scalar('sum', 'score').promise(),
            await table.scalar('group', 'text').promise(), await table.scalar('group', 'text', 'score').promise(),
        ];
    """
    texts, scores, dates, page, figures, counts, sums = loads(totaljs(script, tmp_path / "t.table"))
    for key, rows in (("text_asc", texts), ("score_desc", scores), ("at_asc", dates)):
        name = key.partition("_")[0]
        assert table.sort(key).find(name) == [{name: row[name]} for row in rows]
    assert table.where("open", True).skip(3).take(4).find() == page
    ours = {"count": table.count(), "sum": table.sum("score"), "min": table.min("score"), "max": table.max("score")}
    assert ours == {name: figures[name] for name in ours}
    assert (table.group("text"), table.group("text", sum="score")) == (counts, sums)


@pytest.mark.parametrize(("filters", "meaning"), INTENDED, ids=[json.dumps(filters) for filters, _ in INTENDED])
def test_where_totaljs_slips_a_filter_means_what_it_says(table, filters, meaning):
    assert filtered(table, filters).find() == [row for row in sample_rows() if meaning(row)] != []


def test_newest_first_and_paging_hold_whatever_the_count(table):
    rows = sample_rows()
    assert table.find2() == rows[::-1]
    assert table.where("open", True).take(1).find2("id") == [{"id": "r57"}]
    assert table.sort("score").skip(58).take(100).find() == sorted(rows, key=lambda row: row["score"])[58:]
    expected = sorted(rows, key=lambda row: (row["open"], -row["detail"]["n"]))
    assert table.sort("open").sort("detail.n", descending=True).find() == expected
    assert table.sort("at_desc").find("at")[-1] == {"at": None}


def test_scalars_leave_out_nulls_and_know_an_empty_selection(table):
    assert table.avg("score") == sum(row["score"] for row in sample_rows()) / 60
    assert (table.min("at"), table.max("detail.n"), table.min("detail.on")) == (START, 6, "2025-01-15")
    assert table.group("open") == {True: 20, False: 40}
    assert table.take(8).group("detail.n", sum="detail.n") == {n: n for n in range(7)}
    none = table.search("text", "")
    assert (none.count(), none.sum("score"), none.avg("score"), none.max("at"), none.group("id")) == (
        0,
        0,
        None,
        None,
        {},
    )
    assert (none.sort("text").find(), table.in_("at", []).count(), table.not_in("score", []).count()) == ([], 0, 60)


@pytest.mark.parametrize("odd", [None, {"a": None}, {"a": 0}, [{"a": {"b": 2}}], "text"])
def test_a_path_finds_its_values_whatever_the_other_rows_hold(tmp_path, odd):
    table = Table(tmp_path / "t.table", "detail:object")
    table.insert({"detail": detail} for detail in [*({"a": {"b": value}} for value in (0, 1, True, "1")), {}, odd])
    assert [row["detail.a.b"] for row in table.take(5).find("detail.a.b")] == [0, 1, True, "1", None]
    assert table.where("detail.a.b", True).count() == 1
    assert table.where("detail.a.b", ">", 1).count() == isinstance(odd, list)
    assert table.where('detail.a"\\', 1).count() == 0


def test_a_frame_is_typed_even_when_empty(table, tmp_path):
    frame = table.where("at", date(2024, 11, 28)).frame()
    assert frame.dtypes == [pl.String, pl.String, pl.Float64, pl.Boolean, pl.Datetime("us", "UTC"), pl.String]
    assert json.loads(frame["detail"].item()) == sample_rows()[0]["detail"]
    assert table.take(2).frame("id", "detail.n").rows() == [("r0", 0), ("r1", 1)]
    assert Table(tmp_path / "new.table", SCHEMA).frame().schema == frame.schema
    assert not (tmp_path / "new.table").exists()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (lambda t: t.where("scor", 1), "Did you mean 'score'"),
        (lambda t: t.where("^.*$", 1), "There is no column"),
        (lambda t: t.where("score", "~", 1), "not an operator"),
        (lambda t: t.where("score", "many"), "score takes a number"),
        (lambda t: t.where("at", ">", "2025-02-30"), "at takes a date"),
        (lambda t: t.where("text.a", 1), "only an object has parts"),
        (lambda t: t.month("at", 13), "from 1 to 12"),
        (lambda t: t.year("text", 2025), "needs a date column"),
        (lambda t: t.search("score", "1"), "needs a string column"),
        (lambda t: t.sum("text"), "Only numbers add up"),
        (lambda t: t.take(0), "1 or more"),
    ],
)
def test_a_mistaken_query_is_an_error_and_not_an_empty_answer(table, query, message):
    with pytest.raises(InputError, match=message):
        query(table)


@pytest.mark.parametrize("content", [b"", b'{"id":"a"}\n', b"\x89PNG\xff", b"+|a|b\n", b"a:string|a:number\n"])
def test_a_file_that_is_no_table_is_refused(tmp_path, content):
    (tmp_path / "t.table").write_bytes(content)
    with pytest.raises(InputError, match=r"is not a Total\.js table"):
        Table(tmp_path / "t.table")


def test_the_moment_that_was_inserted_finds_its_row(tmp_path):
    table, moment = Table(tmp_path / "t.table", "at:date|detail:object"), START.replace(microsecond=123_456)
    table.insert({"at": moment, "detail": {"at": moment}})
    assert table.where("at", moment).where("at", ">=", moment).where("detail.at", moment).count() == 1


def test_a_scalar_takes_each_element_of_an_array(table):
    pages = [page for row in sample_rows() for page in row["detail"]["pages"]]
    assert (table.sum("detail.pages"), table.avg("detail.pages")) == (sum(pages), sum(pages) / len(pages))
    assert (table.max("detail.pages"), table.min("detail.cites.act")) == (max(pages), "act-0")
    assert sum(table.group("open", sum="detail.pages").values()) == sum(pages)
