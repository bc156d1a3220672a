import pytest
from msgspec.structs import replace

from docuclear.api import tables
from docuclear.api.tables import RowFilter, TableQuery
from docuclear.base.errors import InputError
from tests.api.calling import decisions, prints_nothing  # noqa: F401


@pytest.fixture
def scores(tmp_path):
    query = TableQuery(tmp_path / "scores.table", "id|score:number")
    tables.insert_rows(query, [{"id": name, "score": score} for score, name in enumerate("abcd")], actor="ada")
    return query


def test_a_limit_shortens_the_rows_and_not_the_total(scores):
    high = replace(scores, filters=[RowFilter("where", "score", [">", 0])], sort=["score_desc"])
    assert tables.find_rows(high, ["id"], limit=2) == tables.TableRows(["id"], [{"id": "d"}, {"id": "c"}], 3)
    assert tables.find_rows(replace(high, take=1), limit=2).total == 1
    assert (tables.count_rows(high), tables.aggregate_rows(high, "sum", "score")) == (3, 6)


def test_each_edit_counts_its_rows(scores):
    ends = replace(scores, filters=[RowFilter("in", "id", ["a", "d"])])
    assert tables.update_rows(ends, {"score": 1}, actor="ada") == 2
    assert tables.group_rows(scores, "score") == {1: 3, 2: 1}
    assert (tables.remove_rows(ends, actor="ada"), tables.clean_table(scores, actor="ada")) == (2, 2)


@pytest.mark.parametrize(
    "bad", [RowFilter("remove", "id", []), RowFilter("in", "id", "ab"), RowFilter("between", "id", [1])]
)
def test_a_malformed_filter_is_refused(scores, bad):
    with pytest.raises(InputError, match="is unknown, or has the wrong number"):
        tables.count_rows(replace(scores, filters=[bad]))


def test_an_aggregate_cannot_name_an_edit(scores):
    with pytest.raises(InputError, match="no aggregate 'insert'"):
        tables.aggregate_rows(scores, "insert", "id")


def test_rows_inserted_into_the_ledger_log_the_actor_and_only_the_new_ids(home):
    a, b = (
        {"sourceId": id_, "regime": "R", "sourceType": "guidance", "url": f"http://127.0.0.1/{id_}"} for id_ in "ab"
    )
    ledger = TableQuery(home.ledger.path)
    inserts = ([a], "ada"), ([a, b], "bob"), ([b], "cy")
    assert [tables.insert_rows(ledger, rows, actor=actor) for rows, actor in inserts] == [1, 1, 0]
    logged = [(entry["kind"], entry["actor"], entry["detail"]["sourceIds"]) for entry in decisions(home)]
    assert logged == [("add", "ada", ["a"]), ("add", "bob", ["b"])]
