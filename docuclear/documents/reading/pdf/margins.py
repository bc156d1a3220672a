"""Removes running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docuclear.documents.reading.pdf.rows import GlyphRow, Page
from docuclear.documents.reading.prose.labels import heading_label

_MARGIN = 0.18  # of the page's height, at its head and at its foot
_MAX_DRIFT = 8  # points that a header may move between pages, as it does in a scan
_PAGE_NUMBER = re.compile(r"(?:page |p\. ?)?[-–—\[ ]*(\d{1,4}|[ivx]{1,5})[-–—\] ]*(?:(?:of|/) ?\d{1,4})?", re.I)
# A short act has too few pages for these to repeat, and its first page has a header of its own.
_JOURNAL = re.compile(
    r"(?:\s*(?:Official Journal|of the European (?:Union|Communities)|EN|[LC] series|OJ [LC],|[LC] \d+ ?[AI]?/\d+"
    r"|\d{1,2}\. ?\d{1,2}\. ?\d{2,4}|(?:C/)?\d+/\d+|ELI: ?http\S+|ISSN \d{4}-\d{3}[\dX](?: \(.*\))?))+"
)
_JOURNAL_NAME = re.compile(r"Official Journal|ELI:|[LC] series|OJ [LC],")
# A UK act's header goes on to name the Part or schedule, which may fill only one page.
_PLACE_IN_ACT = re.compile(r"(?:Part|Chapter|Schedule)(?: \w+)? ?[—–] ?\w", re.IGNORECASE)

_Occurrence = tuple[int, GlyphRow]  # with the number of its page


def strip_margins(pages: list[Page]) -> list[GlyphRow]:
    """Takes them out of the pages, and returns them."""
    bands = [_bands(page) for page in pages]
    occurrences: dict[object, list[_Occurrence]] = defaultdict(list)
    for number, page_bands in enumerate(bands):
        for row in (row for band in page_bands for row in band):
            for key in _keys(row, number):
                occurrences[key].append((number, row))
    repeated = {id(row): (number, row) for seen in occurrences.values() for number, row in _in_one_place(seen)}
    # A header may change with the chapter, so it is the place that must be taken on most pages.
    pages_by_place: dict[int, set[int]] = defaultdict(set)
    for number, row in repeated.values():
        for place in range(round(_edge(row)) - _MAX_DRIFT, round(_edge(row)) + _MAX_DRIFT + 1):
            pages_by_place[place].add(number)
    running = {key for key, (_, row) in repeated.items() if 2 * len(pages_by_place[round(_edge(row))]) >= len(pages)}

    removed: list[GlyphRow] = []
    for number, page in enumerate(pages):
        is_journal = any(_JOURNAL_NAME.search(row.text) and _JOURNAL.fullmatch(row.text) for row in page)
        unwanted = [row for row in page if is_journal and _is_in_margin(row) and _JOURNAL.fullmatch(row.text)]
        for band in bands[number]:
            found = [row for row in band if id(row) in running or _is_page_number(row, number, band)]
            for row in band:
                if _PLACE_IN_ACT.match(row.text) and any(abs(row.baseline - f.baseline) < 1.5 * row.em for f in found):
                    found.append(row)
            unwanted += found
        gone = set(map(id, unwanted))
        removed += [row for row in page if id(row) in gone]
        page[:] = [row for row in page if id(row) not in gone]
    return removed


def has_body(page: Page) -> bool:
    """Whether there is more to it than a stamp or a page number."""
    return not all(map(_is_in_margin, page)) or sum(len(row.text) for row in page) > 150


def _edge(row: GlyphRow) -> float:
    """Its distance from the head of the page, or, as a negative number, from the foot."""
    return row.baseline if 2 * row.baseline < row.page_height else row.baseline - row.page_height


def _is_in_margin(row: GlyphRow) -> bool:
    return abs(_edge(row)) < _MARGIN * row.page_height


def _bands(page: Page) -> list[list[GlyphRow]]:
    """The rows at the head and at the foot, from the edge inwards, that white space sets apart from the rest."""
    bands = []
    for rows in (
        sorted(page, key=lambda row: row.baseline),
        sorted(page, key=lambda row: row.page_height - row.baseline),
    ):
        depth = 0
        for index, row in enumerate(rows[:6]):
            if not _is_in_margin(row):
                break
            if all(abs(inner.baseline - row.baseline) > 1.5 * row.em for inner in rows[index + 1 : index + 2]):
                depth = index + 1
        bands.append(rows[:depth])
    return bands


def _keys(row: GlyphRow, page_number: int) -> Iterator[object]:
    """What it shares with the same header on other pages: all its words, in any order, but for the page's number."""
    label = heading_label(row.text)
    if (label and label.name == "article" and not label.heading) or re.match(r"\(?\w{1,3}[.)] ", row.text):
        return
    tokens = re.findall(r"\d+|[^\W\d]+", row.text.casefold())
    yield tuple(sorted(tokens))
    for index, token in enumerate(tokens):
        if token.isdecimal() and len(token) < 6 and not (label and not label.heading):
            yield int(token) - page_number, tuple(sorted(tokens[:index] + tokens[index + 1 :]))


def _in_one_place(seen: list[_Occurrence]) -> Iterator[_Occurrence]:
    for number, row in seen:
        if any(other != number and abs(_edge(twin) - _edge(row)) <= _MAX_DRIFT for other, twin in seen):
            yield number, row


def _is_page_number(row: GlyphRow, page_number: int, band: list[GlyphRow]) -> bool:
    match = _PAGE_NUMBER.fullmatch(row.text)
    if match is None or not row.is_level_with(band[0]):
        return False
    is_centred = abs(row.left + row.right - row.page_width) < 4 * row.em
    return match[1] == str(page_number + 1) or (is_centred and len(match[1]) < 4)
