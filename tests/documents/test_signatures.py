"""The place and date of signing are not law. The sentence before them is."""

import pytest

from docuclear.documents.reading.formats import read_document
from tests.documents.revisions import SAMPLES

BINDING = "<p>This Regulation shall be binding in its entirety and directly applicable in all Member States.</p>\n"


@pytest.mark.parametrize("year", ["2032", "2033"])
def test_a_date_of_application_just_before_the_signatures_is_read(year):
    page = (SAMPLES / "eurlex-consolidated-unclassed.html").read_text(encoding="utf-8")
    assert BINDING in page
    document = read_document(page.replace(BINDING, "").replace("May 2032", f"May {year}").encode())
    wording = " ".join(provision.text for provision in document.provisions)
    assert f"shall apply from 1 May {year}." in wording
    assert "Done at" not in wording
