"""What one paragraph or heading of the flat XHTML says: the numbers that it opens with, and its words."""

import re
from dataclasses import dataclass, field

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.uk.labels import bare_label
from docuclear.documents.reading.uk.xhtml.cleaning import NUMBER

_LABEL = re.compile(r"\([^()]*\)|[^()]+")
_POINT_OF_SECTION = re.compile(r"(section|regulation|article|rule|paragraph)-\d+[A-Z]*-[a-z]+$")
_TEXT_LEVEL = re.compile(r"\bLegS?P(\d)(?:Para)?Text")
# A statutory instrument runs its numbers into the sentence: "4.—(1) ", "(2) (a) ". A no-break space ends each.
_RUN_IN_FIRST = {"1": re.compile(r"\s*—\s*(\(\w+\))\s*?"), "2": re.compile(r"\s*(\(\w+\)|\d\w*\.(?=\s))\s*?")}
_RUN_IN_NEXT = re.compile("\u00a0(\\(\\w+\\))(?=\u00a0)")


@dataclass(slots=True)
class TextPiece:
    text: str = ""
    notes: str = ""  # the ids of its amendment notes
    level: int = 0  # 1 for a section, 2 for a subsection and so on; 0 where the markup does not say


@dataclass(slots=True)
class Paragraph:
    words: TextPiece
    numbers: list[TextPiece] = field(default_factory=list)
    skips_subsection: bool = False  # a point that the publisher files under its section, though a subsection is open


def read_paragraph(block: Element) -> Paragraph:
    names = " ".join(element.get("class", "") for element in block.iter())
    level = _TEXT_LEVEL.search(names)
    found = Paragraph(TextPiece(block.text or "", block.get("CommentaryRef", ""), int(level[1]) if level else 0))
    for span in block:
        text, notes = _words(span), span.get("CommentaryRef", "")
        if number := NUMBER.search(span.get("class", "")):
            found.skips_subsection = bool(_POINT_OF_SECTION.search(span.get("id", "")))
            for offset, label in enumerate(filter(bare_label, _LABEL.findall(text))):
                _add_number(found, TextPiece(label.strip(), notes, int(number[1]) + offset))
        else:
            found.words.text += f" {text}"
            found.words.notes += f" {notes}"
        found.words.text += span.tail or ""
    if level and "ParaText" in level[0] and level[1] in _RUN_IN_FIRST:
        _take_run_in_numbers(found, _RUN_IN_FIRST[level[1]])
    return found


def _words(element: Element) -> str:
    return " ".join(element.itertext())  # only line breaks are left inside it


def _add_number(paragraph: Paragraph, number: TextPiece) -> None:
    if bare_label(number.text)[:1].islower() and (paragraph.numbers or number.level == 2 < paragraph.words.level):
        number.level = max(number.level, 3)  # "1(a)" skips a level
    if paragraph.numbers:
        number.level = max(number.level, paragraph.numbers[-1].level + 1)
    paragraph.numbers.append(number)


def _take_run_in_numbers(paragraph: Paragraph, first: re.Pattern[str]) -> None:
    match = first.match(paragraph.words.text)
    while match:
        _add_number(paragraph, TextPiece(match[1], level=2))
        paragraph.words.text = paragraph.words.text[match.end() :]
        match = _RUN_IN_NEXT.match(paragraph.words.text)
