import csv
from datetime import UTC, date, datetime

import openpyxl
import polars as pl
import pytest

from docuclear.base.errors import InputError
from docuclear.base.spreadsheets.writer import write_parquet, write_sheet
from docuclear.sources.management.lifecycle import set_state
from tests.customers.conftest import assessed  # noqa: F401
from tests.driving import Command, sync
from tests.publisher import SECTIONS, act

RISKY = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t1", "{=1+1}", "0042", "http://127.0.0.1/", "<r>a</r>", "_x0041_"]


def written(path, values):
    write_sheet(path, "Rows", ["value"], ({"value": value} for value in values))
    return path


def records(path):
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).active.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_in_a_workbook_text_is_text_and_the_rest_is_typed(tmp_path):
    typed = [
        -1.5,
        True,
        date(2026, 2, 1),
        datetime(2026, 2, 1, 9, 30, tzinfo=UTC),
        date(1267, 11, 19),
        "a\x00\x1b\r\nb",
    ]
    sheet = openpyxl.load_workbook(written(tmp_path / "a.xlsx", [*RISKY, *typed])).active
    _, *cells = sheet["A"]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells[: len(RISKY)]] == [(text, "s", None) for text in RISKY]
    shown = ["-1.5", "True", "2026-02-01 00:00:00", "2026-02-01 09:30:00", "1267-11-19", "a  \nb"]
    assert [(str(c.value), c.data_type) for c in cells[len(RISKY) :]] == list(zip(shown, "nbddss", strict=True))
    assert sheet.row_dimensions[len(cells) + 1].height == 30
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", f"A1:A{len(cells) + 1}")


def test_in_a_csv_nothing_starts_like_a_formula(tmp_path):
    found = records(written(tmp_path / "a.csv", [*RISKY[:6], "a;=1\n@b\n- c", -1, "a - b"]))
    assert [row["value"] for row in found] == [*(f"'{text}" for text in RISKY[:6]), "a;'=1\n'@b\n'- c", "-1", "a - b"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
@pytest.mark.parametrize("text", ["a word " * 10_000, "🐝" * 20_000], ids=["words", "astral"])
def test_text_that_is_too_long_for_a_cell_goes_on_in_the_next(tmp_path, name, text):
    long, short = records(written(tmp_path / name, [text, "short"]))
    assert ("".join(long.values()), short["value"], list(long)[:2]) == (text, "short", ["value", "value_2"])
    assert max(len(part.encode("utf-16-le")) // 2 for part in long.values()) <= 32_767


def test_an_unknown_kind_of_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"must end in one of \.csv"):
        written(tmp_path / "a.xls", [])


def test_an_export_is_never_written_among_a_homes_history(home, tmp_path):
    (tmp_path / "link").symlink_to(home.data)
    with pytest.raises(InputError, match="holds a home's history"):
        write_parquet(tmp_path / "link" / "timeline" / "bees" / "state-00000001.parquet", pl.DataFrame())
    assert not list(home.data.rglob("*.parquet"))


def test_findings_and_changes_are_exported_and_name_law_that_is_no_longer_watched(assessed, publisher, tmp_path):  # noqa: F811
    publisher.serve("act", act({"2": "=cmd() A keeper must register."}))
    sync(assessed)
    set_state(assessed, ["bees"], "retired")
    docuclear, path = Command(assessed.root), tmp_path / "out.xlsx"

    assert "when its source was retired" in docuclear("customer", "findings", "apiary").stderr
    assert docuclear.json("customer", "findings", "apiary")[0]["unwatched"] == ["bees"]
    assert docuclear.json("customer", "findings", "apiary", "--out", path) == {"path": str(path), "rows": 3}
    gap, _, coming = records(path)
    wanted = {
        "outcome": "gap",
        "severity": "high",
        "citation": "Bees Act, section 2",
        "recommendation": "Register them.",
    }
    assert wanted.items() <= gap.items()
    assert (gap["unwatched"][:21], coming["applies_from"].date()) == ("bees has been retired", date(2090, 6, 1))

    wanted = {"citation": "section 2", "before": SECTIONS["2"], "after": "=cmd() A keeper must register."}
    for command in (["timeline", "bees", "--net"], ["timeline"], ["customer", "changes", "apiary"]):
        docuclear(*command, "--out", path)
        (row,) = records(path)
        assert wanted.items() <= row.items()
    assert (row["title"], row["regime"], type(row["captured_at"])) == ("Bees Act", "BEES", datetime)
    assert "register (gap)" in row["findings"]
