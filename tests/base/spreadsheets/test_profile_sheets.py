from datetime import date, datetime

import pytest

from docuclear.base.errors import InputError
from docuclear.customers.facts import typed_facts
from docuclear.customers.profile_files import read_facts
from docuclear.law.rules.facts import GENERAL_FACTS, Fact
from tests.base.spreadsheets.saving import saved
from tests.driving import Command, snapshot

KNOWN = GENERAL_FACTS | {"is_registered": Fact("Is it registered?"), "since": Fact("?", "date")}
KNOWN |= {"share": Fact("What share is exported?", "number")}
CLEAN = {"name": "=Quill & Co", "employees": 1200, "is_registered": False, "since": "2026-02-01", "share": 1.125}
TYPED = ["=Quill & Co", 1200, False, date(2026, 2, 1), 1.125]


def facts_in(path):
    return typed_facts(read_facts(path, KNOWN), KNOWN).facts


def as_text(book):
    for cell in (cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"):
        cell.data_type = "s"


@pytest.mark.parametrize(
    "content",
    [
        {"Cover": [["Questionnaire"]], "Answers": [["Fact", "Value"], *zip(CLEAN, TYPED, strict=True)]},
        {"A": [["Profile"], [], *([None, f"{name}:", value] for name, value in zip(CLEAN, TYPED, strict=True))]},
        {"A": [["Profile", "May"], ["Description"], list(CLEAN), [*TYPED[:3], datetime(2026, 2, 1, 9, 30), 1.125]]},  # noqa: DTZ001
        "Profile: Quill\n\nNAME;Employees;isRegistered;Since;Share\n=Quill\xa0& Co;1 200;FALSCH;01-Feb-26;1,1250\n",
        "Question\tAnswer\nGeneral\nWhat is the organisation called?\t=Quill & Co\nEmployees\t1'200\n"
        "Is it registered?\tNo.\nsince\tSunday, the 1st of February 2026\nshare\t1.1250",
    ],
)
def test_every_layout_gives_the_same_facts(tmp_path, content):
    found = facts_in(saved(tmp_path, content, as_text))
    assert {name: value for name, value in found.items() if value is not None} == CLEAN


def test_a_percentage_is_the_number_that_is_shown(tmp_path):
    path = saved(tmp_path, {"A": [["share", 0.07]]}, lambda book: setattr(book["A"]["B1"], "number_format", "0.0%"))
    assert facts_in(path) == facts_in(saved(tmp_path, "share,7%")) == {"share": 7}


@pytest.mark.parametrize(
    "written", ["2026/09/23", "23/09/2026", "9/23/2026", "23.9.2026 00:00", "Sept 23, 2026", "23-SEP-26", "20260923"]
)
def test_a_date_that_reads_one_way_is_read(written):
    assert KNOWN["since"].read("since", written) == "2026-09-23"


@pytest.mark.parametrize(
    ("written", "number"), [("1,5", 1.5), ("1234,125", 1234.125), ("1.234,56 €", 1234.56), ("1.200.000", 1_200_000)]
)
def test_a_number_that_reads_one_way_is_read(written, number):
    assert KNOWN["share"].read("share", written) == number


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("fact,value\n\nsince,01/02/2026", "line 3: The fact since is '01/02/2026'.* Write 2026-02-01 or 2026-01-02"),
        ("since: 1.2.2026", "Write 2026-02-01 or 2026-01-02"),
        ("fact,value\nsince,23/09/26", "line 2: The fact since is '23/09/26', but takes a date"),
        ("fact;value\nemployees;1.200", "line 2: .* Write 1200.$"),
        ("fact;value\nshare;1,125", "line 2: .* Write 1125 or 1.1250.$"),
        ("since: 01. 02. 2026.", "Write 2026-02-01 or 2026-01-02"),
        ("since: 01-Feb-65", "takes a date"),
        ("employees,40\nfact,value\nname,Quill", "line 1: The fact 'employees' is above the header"),
        ("fact,value,notes\nemployees,1,200", "line 2: 1,200 is in two cells"),
        ("Question,Answer,Values\nis_registered,no,yes", "line 1: 'Answer' and 'Values' may both"),
        ("name,crm_id\nQuill,42", "line 1: This may be a header"),
        ("name,employees", "line 1: There is no row of values"),
        ("colour,red\nsize,9", "names no fact"),
        ({"A": [["name"], ["employees"]]}, "row 1: No fact has a value"),
        ({"A": [["name", "Quill"], ["employees", "#REF!"]]}, "row 2: Cell B2 holds the error #REF!"),
        ({"A": [["name", "Quill"], ["since", 46054]]}, "row 2: The fact since is '46054', but takes a date"),
        ({"2025": [["employees", 3]], "2026": [["employees", 4]]}, "'2026' row 1: The fact employees is given twice"),
    ],
)
def test_what_is_faulty_or_ambiguous_is_named_with_its_row(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        facts_in(saved(tmp_path, content))


def test_a_profile_is_imported_once_and_its_text_cannot_drive_the_terminal(home, tmp_path):
    docuclear, path = Command(home.root), saved(tmp_path, "fact,value\nname,\x1b[2J[bold]Quill\u202e\nemployees,3")
    docuclear("customer", "add", "quill", "--regime", "UK-GDPR", "--profile", path)
    before = snapshot(home.root)
    assert "Nothing changed" in docuclear("customer", "add", "quill", "--regime", "uk gdpr", "--profile", path).stdout
    assert snapshot(home.root) == before
    shown = docuclear("customer", "profile", "quill").stdout
    assert "[2J[bold]Quill" in shown
    assert not {"\x1b", "\u202e"} & set(shown)
