"""Removes footnotes and their references, which move and are renumbered while the law stays the same."""

import re

from docuclear.documents.reading.pdf.rows import SUPERSCRIPT, SUPERSCRIPT_END, GlyphRow, Page

_MARK = re.compile(rf"{SUPERSCRIPT}([^{SUPERSCRIPT_END}]*){SUPERSCRIPT_END}")
_BRACKETED_REFERENCE = re.compile(rf"\s*\(\s*\*?{SUPERSCRIPT}[\d* ]+{SUPERSCRIPT_END}\s*\)")  # the Official Journal's
_SUPERSCRIPT_LABEL = re.compile(rf"[‘“]?\(?\s*\*?{SUPERSCRIPT}([\d*†‡]+){SUPERSCRIPT_END}")
_PLAIN_LABEL = re.compile(r"\(?([\d*†‡]+)[.)]?\s")
_JOURNAL_NOTE = re.compile(r"\(\s*[\d*]+\s*\) (?:OJ|JO|ABl\.|DO|GU|PB) ")


def strip_footnotes(pages: list[Page], body_size: float) -> None:
    numbers: list[set[str]] = []
    unfinished: GlyphRow | None = None  # the last row of a note that continues on the next page
    for page in pages:
        references = {figure for row in page for mark in _MARK.findall(row.text[1:]) for figure in _figures(mark)}
        labels = {id(row): label for row in page if (label := _note_label(row, references, body_size))}
        notes: dict[int, GlyphRow] = {}
        for row in page:
            if id(row) not in notes and (id(row) in labels or _continues_note(row, unfinished, body_size)):
                notes.update({id(note): note for note in _rows_from(row, page)})
        numbers.append({label for key, label in labels.items() if key in notes})
        last = max(notes.values(), key=lambda row: row.baseline, default=None)
        continues = last and (not last.text.endswith(".") or last.right > max(row.right for row in page) - 5 * last.em)
        unfinished = last if continues else None
        page[:] = [row for row in page if id(row) not in notes]
    for index, page in enumerate(pages):
        near = set().union(*numbers[index : index + 2])  # a note can be pushed to the next page
        for row in page:
            if SUPERSCRIPT in row.text:
                row.text = _without_references(row.text, near)
        page[:] = [row for row in page if row.text]


def _figures(mark: str) -> list[str]:
    return re.findall(r"[^\s,]+", mark)


def _note_label(row: GlyphRow, references: set[str], body_size: float) -> str | None:
    is_small = 0 < row.size < 0.96 * body_size
    if raised := _SUPERSCRIPT_LABEL.match(row.text):
        # In the body's own size, a row that opens with a reference and its full stop is the end of a sentence.
        opens_note = re.match(r"\s*\)?\s*\w", row.text[raised.end() :]) and raised[1] in references
        return raised[1] if is_small or opens_note else None
    level = _PLAIN_LABEL.match(row.text)
    if level and is_small and (level[1] in references or _JOURNAL_NOTE.match(row.text)):
        return level[1]
    return None


def _continues_note(row: GlyphRow, unfinished: GlyphRow | None, body_size: float) -> bool:
    is_low = 2 * row.baseline > row.page_height
    return unfinished is not None and is_low and row.size == unfinished.size < 0.96 * body_size


def _rows_from(first: GlyphRow, page: Page) -> list[GlyphRow]:
    """This row and all below it in its column. Empty if body text continues there."""
    middle = first.page_width / 2
    is_on_right = first.left > 0.95 * middle
    has_columns = any(row.left > 0.95 * middle and row.right - row.left > middle / 2 for row in page)
    below = [
        row
        for row in page
        if row.baseline >= first.baseline and not (has_columns and (row.left > 0.95 * middle) != is_on_right)
    ]
    return below if all(row.size <= first.size + 1.05 and row.size < 1.12 * first.size for row in below) else []


def _without_references(text: str, numbers: set[str]) -> str:
    def replacement(mark: re.Match[str]) -> str:
        if numbers.issuperset(_figures(mark[1])) or mark[1][0].isalpha():  # legislation.gov.uk's "F12"
            return ""
        follows_figure = mark.string[: mark.start()][-1:].isdigit()
        return f"^{mark[1]}" if follows_figure else mark[1]  # 10^25 is not 1025

    return " ".join(_MARK.sub(replacement, _BRACKETED_REFERENCE.sub("", text)).split())
