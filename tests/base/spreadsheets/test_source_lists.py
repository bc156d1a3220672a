import pytest
import xlsxwriter

from docuclear.base.errors import InputError
from docuclear.home.ledger.source import Source
from docuclear.home.settings import load_settings
from docuclear.sources.management.lifecycle import set_state
from docuclear.sources.management.source_list import read_source_list
from tests.base.spreadsheets.saving import saved
from tests.driving import Command, snapshot, watch

A, B = "http://127.0.0.1/a?x=1,2", "http://127.0.0.1/B"
HEADER, FIRST, SECOND = ["id", "regime", "type", "url"], ["act", "UK-GDPR", "case-law", A], ["2026", "R", "guidance", B]
CLEAN = [Source(*FIRST), Source(*SECOND)]


@pytest.mark.parametrize(
    "content",
    [
        f'id,regime,type,url\nact,UK-GDPR,case-law,"{A}"\n2026,R,guidance,{B}',
        f"\ufeffsep=;\r\nOurs, as of May;;\r\n\r\n;URL; Source ID ;Regime;Type\r\n;{A};ACT;uk gdpr;Case law\r\n;;;\r\n"
        f";{B}\xa0;2026;r;GUIDANCE;;\r\n",
        f"#\tID\tRegime\tsourceType\tLink\r#1\tact\tUK-GDPR\tcase_law\t{A}\r# more\r#2\t2026\tR\tguidance\t{B}\r",
        f"id|regime|type|url\n{'|'.join(FIRST)}\n{'|'.join(FIRST)}\nurl|id|regime|type\n{B}|2026|R|guidance\n",
        f'id,regime,type,url,note\nact,UK-GDPR,case-law,"{A}" ,"two\n""lines""" \n2026,R,guidance,{B},"a\nb"',
        {"List": [["Our sources"], [], [None, *HEADER], [None, *FIRST], [], [None, 2026, " R ", "guidance", B]]},
        {"Cover": [["Kept by Legal"]], "UK": [HEADER, FIRST], "Empty": [], "Other": [HEADER, SECOND]},
    ],
)
def test_a_list_as_people_save_it_gives_the_same_sources(home, tmp_path, content):
    assert read_source_list(saved(tmp_path, content), home).sources == CLEAN


def test_links_merged_cells_and_hidden_sheets_are_read_as_they_are_meant(home, tmp_path):
    def edit(book):
        book["List"]["D2"].hyperlink, book["List"]["D3"].hyperlink = A, B + "/"
        book["List"].merge_cells("B2:B3")
        book["Old"].sheet_state = "hidden"

    rows = [[*HEADER, "Owner"], ["act", "R", "guidance", "The Act"], ["guide", None, "guidance", B]]
    listed = read_source_list(saved(tmp_path, {"List": rows, "Old": [HEADER, SECOND], "Notes": [["x"]]}, edit), home)
    assert listed.sources == [Source("act", "R", "guidance", A), Source("guide", "R", "guidance", B)]
    assert [warning.split()[-1] for warning in listed.warnings] == ["Owner.", "read."]


def test_a_link_formula_gives_its_address(home, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, FIRST[:3])
        sheet.write_formula(1, 0, '=LOWER("ACT")', value="act")
        sheet.write_formula(1, 3, f'=HYPERLINK("{A}", "The Act")', value="The Act")
    assert read_source_list(tmp_path / "list", home).sources == CLEAN[:1]


@pytest.mark.parametrize(
    ("content", "edit", "message"),
    [
        (f"id,regime,type,url\n\n{','.join(FIRST)}", None, "line 3: The row has too many cells"),
        (f'id,regime,type,url\na,R,guidance,"{B}\nb,R,guidance,{B}\n', None, "line 2: A double quote opens"),
        (f'id,regime,type,url\na,R,guidance,"{B}', None, "line 2: A double quote opens"),
        (f'id,regime,type,url,x\na,R,guidance,{B},"1\nb,R,guidance,{B},"2"', None, "line 2: A double quote opens"),
        ({"A": [FIRST, HEADER, SECOND]}, None, "row 1: This source is above the header"),
        ({"A": [HEADER, ["a", "DSA\nDMA", "guidance", B]]}, None, "row 2: .* is more than one regime"),
        ({"A": [HEADER, [*FIRST[:3], f"{A} {B}"]]}, None, "row 2: The url holds more than an address"),
        (
            {"A": [HEADER, [*FIRST[:3], "www.example.org/new"]]},
            lambda book: setattr(book["A"]["D2"], "hyperlink", "http://www.example.org/old"),
            "shows www.example.org/new but links to",
        ),
        (f"id,regime,type,url\na,R,poem,{B}\nb,,guidance,{B}", None, "line 2: 'poem' is not.*line 3: It has no regime"),
        (f"id,regime,type,url\n#REF!,R,guidance,{B}", None, "line 2: A cell holds the error #REF!"),
        (f"id,regime,url\na,R,{B}", None, "line 1: The header has no column `type`"),
        (f"id,regime,type,url,URL\na,R,guidance,{B},{B}", None, "Two columns are called `url`"),
        ("id,regime,type,url".encode("utf-16"), None, "Save it again as UTF-8"),
        (b"PK\x03\x04 and no more", None, "not a whole workbook"),
        ({"A": [HEADER, FIRST], "B": [HEADER, [*FIRST[:3], B]]}, None, "'B' row 2: The id 'act' is at .*'A' row 2"),
        ({"A": [[], HEADER, [*FIRST[:3], "=Z1"]]}, None, "row 3: Cell D3 is a formula with no saved result"),
        ({"A": [HEADER, [*FIRST[:3], "#N/A"]]}, None, "row 2: Cell D2 holds the error #N/A"),
        ({"A": [HEADER, FIRST]}, lambda book: setattr(book["A"]["D2"], "hyperlink", B), "shows .* but links to"),
        ({"A": [HEADER, FIRST]}, lambda book: book["A"].cell(1_000_000, 16_000, "x"), "reaches as far as"),
    ],
)
def test_a_faulty_list_names_the_row_and_the_cause(home, tmp_path, content, edit, message):
    with pytest.raises(InputError, match=message):
        read_source_list(saved(tmp_path, content, *filter(None, [edit])), home)


def test_a_list_is_added_whole_or_not_at_all_and_undoes_no_decision(home, tmp_path):
    docuclear = Command(home.root)
    watch(home, A, "act", "uk gdpr", "case-law")
    set_state(home, ["act"], "retired")
    before = snapshot(home.root)
    refused = docuclear("add", "--from", saved(tmp_path, {"A": [HEADER, SECOND, [*FIRST[:3], B]]}), status=2)
    assert "row 3: The source 'act' exists already" in refused.stderr
    assert snapshot(home.root) == before
    assert docuclear.json("add", "--from", path := saved(tmp_path, {"A": [HEADER, SECOND, FIRST]}))["added"] == ["2026"]
    before = snapshot(home.root)
    assert "act stays retired" in docuclear("add", "--from", path).stderr
    assert snapshot(home.root) == before


def test_an_option_applies_to_each_source_in_a_list(home, tmp_path):
    Command(home.root)("add", "--from", saved(tmp_path, {"A": [HEADER, FIRST, SECOND]}), "--every", 90)
    settings = load_settings(home.settings_path).sources
    assert {name: each.check_every_minutes for name, each in settings.items()} == {"act": 90, "2026": 90}


def test_a_listed_file_is_read_as_the_flags_say(home, tmp_path):
    (tmp_path / "index.html").write_text('<html><body><a href="https://example.org/a"></a></body></html>')
    listing = saved(tmp_path, "id,regime,type,url\nindex,BEES,guidance,index.html\n")
    with pytest.raises(InputError, match="Cannot read"):
        read_source_list(listing, home)
    assert [source.id for source in read_source_list(listing, home, is_listing=True).sources] == ["index"]
