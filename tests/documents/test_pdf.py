"""What is particular to a printed page, and to a PDF that is not whole."""

import gzip
from io import BytesIO

import pypdfium2 as pdfium
import pytest

from docuclear.documents.reading.formats import read_document
from tests.documents.outcomes import changes, headings, refusal, texts
from tests.documents.printing import MARGIN, Text, draw, heading, pdf_of, typeset
from tests.documents.prose_samples import notice, regulation, typed, uk_act

each_sample = pytest.mark.parametrize("sample", [regulation, notice, uk_act])


def page(*lines, x=MARGIN, y=130, size=10):
    return b"".join(draw(line, x, y + 13 * at, size) for at, line in enumerate(lines) if line)


@pytest.mark.slow
@each_sample
def test_wherever_lines_and_pages_break_nothing_changes(sample):
    for columns in range(40, 80, 3):
        for lines_on_page in (5, 9, 17):
            assert changes(typed(sample()), typeset(sample(), columns, lines_on_page)) == [], (columns, lines_on_page)


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        (lambda number: ["Bee Inspectorate | 1 May 2030"], str),
        (lambda number: ["Bee Inspectorate", "Version 2"], "Page {} of 9".format),
        (lambda number: [f"Bee Review {number}" if number % 2 else f"{number} Bee Review"], lambda number: "Public"),
        (lambda number: [], "- {} -".format),
    ],
)
@each_sample
def test_running_headers_and_page_numbers_are_gone(sample, header, footer):
    assert changes(typed(sample()), typeset(sample(), 50, 7, header, footer)) == []


def test_a_saved_copy_or_a_packed_one_is_no_change():
    original, copy = typeset(regulation()), BytesIO()
    pdf = pdfium.PdfDocument.new()
    pdf.import_pages(pdfium.PdfDocument(original))
    pdf.save(copy)
    assert copy.getvalue() != original
    assert read_document(copy.getvalue()) == read_document(gzip.compress(original)) == read_document(original)


def test_a_broken_word_is_rejoined_and_a_compound_keeps_its_hyphen():
    lines = [
        "1. The authority shall see that each author-",
        "ity takes measures which are fair and propor-",
        "tionate, and shall tell all keepers of cross-",
        "border swarms of its findings in their pre-",
        "and post-winter inspections, by sending e-",
        "mails.",
    ]
    assert texts(pdf_of([page(*lines)]))["paragraph 1"] == (
        "The authority shall see that each authority takes measures which are fair and proportionate, and shall tell "
        "all keepers of cross-border swarms of its findings in their pre- and post-winter inspections, by sending "
        "e-mails."
    )


def test_a_line_that_opens_with_a_cited_number_opens_no_paragraph():
    lines = ["1. The keeper shall pay the fee set in paragraph", "2. It is due in May.", "", "2. The fee is EUR 20."]
    assert texts(pdf_of([page(*lines)])) == {
        "paragraph 1": "The keeper shall pay the fee set in paragraph 2. It is due in May.",
        "paragraph 2": "The fee is EUR 20.",
    }


def test_a_number_that_touches_its_wording_is_still_a_number():
    found = texts(pdf_of([page("9. Feed the bees.", "", "10.Count them.", "", "11.“Bees” includes drones.")]))
    assert list(found.items())[1:] == [("paragraph 10", "Count them."), ("paragraph 11", "“Bees” includes drones.")]


def test_footnotes_and_their_references_are_gone_but_a_power_stays():
    body = page("1. The keeper^7^ shall count up to 10^25^ bees, as the Code requires.", "", "2. Nothing else is due.")
    assert texts(pdf_of([body + page("^7^ See the Code.", y=740, size=8)])) == {
        "paragraph 1": "The keeper shall count up to 10^25 bees, as the Code requires.",
        "paragraph 2": "Nothing else is due.",
    }


def test_two_columns_are_read_one_after_the_other():
    left = page(
        "1. Each keeper shall feed the bees in",
        "the winter and in the spring, and the",
        "keeper shall also give them some clean",
    )
    right = page(
        "water whenever the weather has been so",
        "dry that none can be found near hives.",
        "",
        "2. Each keeper shall count all queens.",
        x=310,
    )
    found = texts(pdf_of([left + right]))
    assert "some clean water whenever" in found["paragraph 1"]
    assert found["paragraph 2"] == "Each keeper shall count all queens."


@pytest.mark.slow
def test_a_watermark_is_gone():
    watermark = b"BT /F1 60 Tf 0.7 0.7 -0.7 0.7 150 300 Tm (DRAFT) Tj ET"
    assert texts(pdf_of([page("1. Feed the bees.") + watermark])) == {"paragraph 1": "Feed the bees."}


def test_a_table_of_contents_is_gone_but_a_list_of_fees_stays():
    title, *rest = notice()
    contents = [Text("Contents", bold=True), "Background ........ 1", "The penalty ........ 2"]
    assert changes(typeset(notice()), typeset([title, *contents, *rest])) == []
    assert "Hive ........ 5" in texts(typeset([*notice(), "2. The fees are:", "Hive ........ 5"]))["Annex 1 point 2"]


def test_a_heading_over_two_lines_is_one():
    question = "Must a keeper who has lost a swarm tell the Inspector about it?"
    assert headings(typeset([Text(question, bold=True), "Yes, within a week of the day on which it left."], 40)) == [
        question
    ]


def test_a_heading_that_breaks_before_a_cited_chapter_opens_none():
    caption = "Supervision of the duties laid down in Chapter III"
    data = typeset([heading("Article 1"), heading(caption), "Inspectors shall supervise each of them."], 40)
    assert (headings(data), list(texts(data))) == ([caption], ["Article 1"])


def test_the_official_journals_header_gives_the_date_and_language():
    data = typeset(
        regulation(), header=lambda number: [f"4.5.2030 EN Official Journal of the European Union L 9/{number}"]
    )
    document = read_document(data)
    assert (document.effective_on, document.language, document.identifier) == ("2030-05-04", "en", "32030R0001")
    assert changes(typed(regulation()), data) == []


def test_a_consolidations_header_gives_its_date_and_the_act():
    data = typeset(regulation(), 60, 12, lambda number: [f"02030R0001 — EN — 01.05.2031 — 001.001 — {number}"])
    document = read_document(data)
    assert (document.effective_on, document.identifier) == ("2031-05-01", "32030R0001")
    assert changes(typed(regulation()), data) == []


def test_legislation_gov_uks_annotations_are_gone():
    annotated = uk_act("[^F1^must]")
    annotated[12:12] = [Text("Textual Amendments", bold=True), Text("F1 Word in s. 1(1) substituted (1.5.2031).", 2)]
    assert changes(typed(uk_act()), typeset(annotated)) == []


def test_a_blank_page_is_accepted():
    assert list(texts(pdf_of([page("1. Feed the bees."), b"", page("2. Count them.")]))) == [
        "paragraph 1",
        "paragraph 2",
    ]


def test_a_pdf_cut_off_anywhere_is_refused():
    data = typeset(regulation(), lines_on_page=10)
    for length in range(5, len(data) - 1, 37):
        assert "cut off" in refusal(data[:length])


def test_a_pdf_cut_off_in_a_later_revision_is_refused():
    assert "cut off" in refusal(typeset(notice()) + b"9 0 obj\n<</Length 90>>\nstream\nBT")


def test_a_pdf_with_a_damaged_or_missing_page_is_refused():
    data = typeset(regulation(), lines_on_page=10)
    start = data.rindex(b">>\nstream\n") + 30
    assert "damaged" in refusal(data[:start] + bytes(40) + data[start + 40 :])
    assert "damaged" in refusal(data[:start] + data[start + 200 :])


def test_an_encrypted_pdf_is_refused():
    lock = b"<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)
    data = pdf_of([page("1. Feed the bees.")], b"/Encrypt 3 0 R/ID[<01><01>]", extra_objects=[lock])
    assert refusal(data) == "It is an encrypted PDF. Save a copy without the password."


@pytest.mark.parametrize("content", [b"", draw("1", 295, 800)])
def test_a_pdf_without_text_is_refused(content):
    assert "holds no text" in refusal(pdf_of([content]))
