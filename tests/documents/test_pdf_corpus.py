"""Publishers' own PDFs."""

from docuclear.documents.reading.formats import read_document
from tests.corpus import corpus_bytes, needs_corpus
from tests.documents.outcomes import amendments

pytestmark = needs_corpus


def test_the_printed_gdpr_reads_as_its_markup():
    printed, marked_up = (read_document(corpus_bytes(f"eu/gdpr.oj.{form}.gz")) for form in ("pdf", "xhtml"))
    assert [(p.key, p.citation) for p in printed.provisions] == [(p.key, p.citation) for p in marked_up.provisions]
    assert (printed.identifier, printed.effective_on) == (marked_up.identifier, marked_up.effective_on)
    # "pre-formulated" occurs once, broken at its hyphen, so nothing tells it from a word that the printer broke.
    assert {change.key for change in amendments(marked_up, printed)} <= {"recital-42"}


def test_a_penalty_notice_has_every_paragraph_in_order():
    document = read_document(corpus_bytes("uk/ico-penalty-koypo-2020.pdf"))
    cited = [p.citation for p in document.provisions if p.citation.startswith("paragraph")]
    assert cited == [f"paragraph {number}" for number in range(1, 66)]


def test_an_opinion_loses_its_running_header():
    document = read_document(corpus_bytes("uk/ico-dvla-opinion-20220613.pdf"))
    assert not any("Opinion | 13 June 2022" in provision.text for provision in document.provisions)
