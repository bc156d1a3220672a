"""Reads plain text, where blank lines, indents and labels are all the structure that there is."""

from itertools import groupby

from docuclear.documents.document import Document
from docuclear.documents.reading.prose import read_lines
from docuclear.documents.reading.prose.passages import Gap, PrintedLine
from docuclear.documents.wording import tidy

_MIN_WRAP_WIDTH = 40


def read_plain_text(text: str) -> Document:
    blocks = [
        [(indent_of(row), row) for row in rows]
        for is_text, rows in groupby(text.splitlines(), key=lambda row: bool(tidy(row)))
        if is_text
    ]
    within = Gap.NONE if len(blocks) > 1 else Gap.UNKNOWN
    return read_lines([line for block in blocks for line in block_lines(block, within)], "text")


def indent_of(row: str) -> int:
    row = row.expandtabs(4)
    return len(row) - len(row.lstrip())


def block_lines(block: list[tuple[int, str]], within: Gap) -> list[PrintedLine]:
    """The lines between two blank ones, from their indents and their text."""
    rows = [(indent, text) for indent, row in block if (text := tidy(row) + "\u00ad" * row.endswith("\u00ad"))]
    width = max([_MIN_WRAP_WIDTH, *(indent + len(text) for indent, text in rows)])
    following = [text.split()[0] for _, text in rows[1:]]
    return [
        # Some editors even out their lines, and so end one a little before they must.
        PrintedLine(
            text, within if index else Gap.WIDE, indent, ends_early=indent + len(text) + len(word) < 0.85 * width
        )
        for index, ((indent, text), word) in enumerate(zip(rows, [*following, ""], strict=False))
    ]
