"""Exceptions that stand in another paragraph than the duty."""

import pytest

from docuclear.analysis.extraction.extract import extract
from tests.analysis.extraction.acts import act, paragraph, point, section


@pytest.mark.parametrize(
    ("cited", "lifted"),
    [
        ("Subsection (1) does", ["section 1(1)(a)", "section 1(1)(b)"]),
        ("Subsection (1)(b) does", ["section 1(1)(b)"]),
        ("The duty in subsection (2) does", ["section 1(2)"]),
        ("Subsections (2) and (3) do", ["section 1(2)", "section 1(3)"]),
        ("Subsections (1) to (3) do", ["section 1(1)(a)", "section 1(1)(b)", "section 1(2)", "section 1(3)"]),
        ("Subsection (9) does", []),
        ("Subsection (2) of section 7 does", []),
    ],
)
def test_an_exemption_reaches_the_duties_that_it_cites(cited: str, lifted: list[str]) -> None:
    document = act(
        section(
            1,
            paragraph(1, "The seller must—", point("a", "test the kite, and"), point("b", "label it.")),
            paragraph(2, "The seller must keep a log."),
            paragraph(3, "The buyer must keep the label."),
            paragraph(4, f"{cited} not apply to—", point("a", "toys, or"), point("b", "gifts.")),
        )
    )
    exceptions = {duty.citation: duty.exceptions for duty in extract(document).obligations if duty.exceptions}
    assert exceptions == dict.fromkeys(lifted, (f"{cited} not apply to— (a) toys, or (b) gifts",))
