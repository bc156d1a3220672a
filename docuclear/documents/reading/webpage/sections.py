"""Divides a page's main content at its headings."""

from collections.abc import Iterator

from lxml import etree

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.tree import Node
from docuclear.documents.reading.webpage.markup import BLOCKS, HEADINGS, text_of
from docuclear.documents.reading.webpage.page_metadata import (
    is_navigation_heading,
    is_page_metadata,
    without_page_metadata,
)
from docuclear.documents.wording import tidy

_TEXT = 0  # the level of a line that is no heading


def sections(content: Element, title: Element | None) -> list[Node]:
    """The text before the first heading, if there is any, and then the headings, each inside the one above it."""
    runs: list[tuple[int, str | None, list[str]]] = [(len(HEADINGS) + 1, None, [])]
    for level, line in _lines(content, title):
        if level == _TEXT:
            runs[-1][2].append(line)
        elif not is_page_metadata(line):
            runs.append((level, line, []))

    roots: list[Node] = []
    open_sections: list[tuple[int, Node]] = []
    for level, heading, lines in runs:
        text = without_page_metadata(lines, heading)
        if not text and (heading is None or is_navigation_heading(heading)):
            continue
        node = Node("heading", heading=heading, content=[*text])
        while open_sections and open_sections[-1][0] >= level:
            open_sections.pop()
        if open_sections:
            open_sections[-1][1].content.append(node)
        else:
            roots.append(node)
        open_sections.append((level, node))
    return roots


def _lines(content: Element, title: Element | None) -> Iterator[tuple[int, str]]:
    """Each heading, paragraph, list item and table row, with its heading level."""
    _mark_deletions(content)
    _mark_exponents(content)
    run: list[str] = []
    walk = etree.iterwalk(content, events=("start", "end"))
    for event, element in walk:
        if element.tag in BLOCKS or element is content:
            if line := tidy("".join(run)):
                yield _TEXT, line
            run = []
        if event == "end":
            run.append(element.tail or "")
        elif element.tag in HEADINGS:
            walk.skip_subtree()
            if element is not title and (heading := text_of(element)):
                yield HEADINGS.index(element.tag) + 1, heading
        elif element.tag == "tr" and _is_data_row(element):
            walk.skip_subtree()
            cells = [text_of(cell) for cell in element]
            run = [element.text or "", " | ".join(cells) if any(cells) else "", *(c.tail or "" for c in element)]
        else:
            run.append(element.text or "")


def _is_data_row(row: Element) -> bool:
    """Older pages lay themselves out in a table, and such a row holds whole sections."""
    return next(row.iter("table", *HEADINGS), None) is None


def _mark_exponents(content: Element) -> None:
    """10^25 is not 1025."""
    for raised in content.iter("sup"):
        if (raised.text or "").isdigit() and raised.xpath("string(preceding-sibling::node()[1])")[-1:].isdigit():
            raised.text = f"^{raised.text}"


def _mark_deletions(content: Element) -> None:
    """Striking words out changes what a page says, though they are all still there."""
    for struck in content.iter("del", "s", "strike"):
        if text_of(struck):
            struck.text = f"[deleted: {struck.text or ''}"
            if len(struck):
                struck[-1].tail = f"{struck[-1].tail or ''}]"
            else:
                struck.text += "]"
