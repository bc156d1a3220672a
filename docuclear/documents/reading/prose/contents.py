"""Drops a table of contents, whose page numbers move whenever the document is set again."""

import re
from bisect import bisect_left

from docuclear.documents.reading.prose.passages import PrintedLine

_CAPTION = re.compile(r"(?:table of )?contents?:?", re.IGNORECASE)
_OPENING = 20  # letters: a heading may be broken over other lines than its entry
_MAX_LINES_BETWEEN_ENTRIES = 3  # lines from one entry to the next


def without_contents(lines: list[PrintedLine]) -> list[PrintedLine]:
    """An entry names a heading that comes later. A list of fees has leaders and numbers too, and stays."""
    openings = sorted((_opening(line.text), index) for index, line in enumerate(lines) if not _title(line))

    def comes_later(title: str, index: int) -> bool:
        position = bisect_left(openings, (_opening(title), index + 1))
        return len(title) > 3 and any(text == _opening(title) for text, _ in openings[position : position + 1])

    dropped: set[int] = set()
    latest = -_MAX_LINES_BETWEEN_ENTRIES - 1  # the table's caption, or its last entry so far
    for index, line in enumerate(lines):
        title = _title(line)
        has_leader = len(line.text.rstrip("0123456789")) - len(title) > 3
        if _CAPTION.fullmatch(line.text):
            latest = index
        elif title and index - latest <= _MAX_LINES_BETWEEN_ENTRIES and (has_leader or comes_later(title, index)):
            # An entry that runs over two lines has its number on the second.
            is_second = index - 1 > latest and comes_later(lines[index - 1].text, index)
            dropped.update(range(index - is_second, index + 1))
            latest = index
        elif title and has_leader and comes_later(title, index) and index < len(lines) / 4:
            dropped.add(index)
            latest = index
    dropped.update([index - 1 for index in dropped if index and _CAPTION.fullmatch(lines[index - 1].text)])
    return [line for index, line in enumerate(lines) if index not in dropped]


def _title(line: PrintedLine) -> str:
    """What stands before its page number. Empty where it ends in none."""
    rest = line.text.rstrip("0123456789")
    title = rest.rstrip(" .…·_")
    is_entry = 0 < len(line.text) - len(rest) < 4 and title != rest and not (line.prominence and " " not in title)
    return title if is_entry else ""


def _opening(text: str) -> str:
    return "".join(filter(str.isalnum, text[: 3 * _OPENING].casefold()))[:_OPENING]
