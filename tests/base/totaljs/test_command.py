import json

import polars as pl
import pytest
import typer
from typer.testing import CliRunner

from docuclear.base.errors import InputError
from docuclear_app.cli.table import table
from tests.base.totaljs.samples import sample_table
from tests.driving import Command


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(table)

    def run(*words, stdin=None):
        words = [str(tmp_path / "t.table"), *map(str, words)]
        printed = CliRunner().invoke(app, words, input=stdin, catch_exceptions=False).stdout
        return json.loads(printed) if "--json" in words else printed

    return run


def test_each_option_asks_what_python_asks(run, tmp_path):
    rows = sample_table(tmp_path / "t.table")
    for words, expected in [
        (["--where", "score >= 2", "--where", "open=yes"], rows.where("score", ">=", 2).where("open", True)),
        (["--where", "at=", "--newest-first"], rows.where("at", None).newest_first()),
        (["--between", "score=-1..2.5"], rows.between("score", -1, 2.5)),
        (["--in", 'text=zebra,"a|b\nc"', "--not-in", "id=r3"], rows.in_("text", ["zebra", "a|b\nc"]).skip(1)),
        (["--search", "text=APP", "--year", "at=2025"], rows.search("text", "app").year("at", 2025)),
        (["--month", "at<3", "--day", "at>20"], rows.month("at", "<", 3).day("at", ">", 20)),
        (["--sort", "score_desc", "--skip", 2, "--take", 3], rows.sort("score_desc").skip(2).take(3)),
    ]:
        assert run(*words, "--fields", "id,detail.n", "--json") == expected.find("id", "detail.n") != [], words
    assert run("--count") == "60\n"
    for name in ("sum", "min", "max", "avg"):
        assert run(f"--{name}", "score", "--json") == getattr(rows, name)("score")
    assert run("--group", "open", "--json") == {"true": 20, "false": 40}
    assert run("--group", "text", "--sum", "score", "--json") == rows.group("text", sum="score")
    assert run("--out", tmp_path / "rows.parquet", "--json")["rows"] == 60
    assert pl.read_parquet(tmp_path / "rows.parquet").equals(rows.frame())


def test_a_sheet_holds_no_formula(run, tmp_path):
    run("--schema", "id|n:number|detail:object", "--insert", '{"id": "=1+1", "n": -2, "detail": [1]}')
    run("--out", tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text(encoding="utf-8-sig") == "id,n,detail\n'=1+1,-2,[1]\n"


def test_a_table_is_made_edited_and_cleaned(run):
    assert run("--schema", "id|n:number", "--insert", "-", stdin='[{"id": "a"}, {"id": "b"}]') == "Inserted 2 rows.\n"
    assert run("--update", '{"n": 2}', "--all", "--json") == {"updated": 2}
    assert run("--remove", "--where", "id=a", "--json") == {"removed": 1}
    assert run("--clean") == "Cleaned 1 removed row.\n"
    assert run("--json") == [{"id": "b", "n": 2}]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--where", "score"], "--where takes"),
        (["--between", "score=1"], "--between takes"),
        (["--insert", "{id: 1}"], "--insert takes JSON"),
        (["--not-in", "id=", "--remove"], "lists no value"),
        (["--insert", "5"], "A row gives columns"),
        (["--count", "--remove"], "do not go together"),
        (["--update", "{}", "--all"], "A row gives columns"),
    ],
)
def test_a_mistake_names_its_cause(run, tmp_path, words, message):
    sample_table(tmp_path / "t.table")
    with pytest.raises(InputError, match=message):
        run(*words)


def test_the_real_command_needs_no_home_and_prints_text_as_text(run, tmp_path):
    run("--schema", "id|text", "--insert", json.dumps({"id": "[red]a[/red]", "text": "\x1b]0;title\x07 :smile:"}))
    docuclear = Command(None, cwd=tmp_path)
    for printed in (docuclear("table", "t.table").stdout, run("--group", "text"), run("--max", "text")):
        assert ":smile:" in printed and "\x1b" not in printed
    assert "[red]a[/red]" in run()
    assert "give --all" in docuclear("table", "t.table", "--remove", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.table"]


def test_groups_that_have_one_name_in_json_are_added_up(run):
    run("--schema", "detail:object", "--insert", '[{"detail": {"n": 5}}, {"detail": {"n": "5"}}]')
    assert run("--group", "detail.n", "--json") == {"5": 2}
