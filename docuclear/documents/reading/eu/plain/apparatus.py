"""Takes the signatures, footnotes and their calls out of a plain text, as the other markups' readers do."""

import re
from collections import deque
from itertools import islice

from docuclear.documents.reading.eu import vocabulary as words
from docuclear.documents.reading.eu.signatures import signatures
from docuclear.documents.wording import tidy

_NOTE = re.compile(r"[(\[] ?(\d{1,3}|\*+) ?[)\]]")
_JOURNAL_NOTE = re.compile(rf"{_NOTE.pattern} ?(?:{words.JOURNAL})\b\.? ?(?:\w{{1,3}}[.°º]* ?){{0,2}}\d", re.IGNORECASE)
_PLACEHOLDER = re.compile(r">PIC FILE=[^>]*>|>(?:TABLE|(?:START|END) OF GRAPHIC)[A-Z ]*>|^[-*+]{4,}$")
# A call follows a word, a year or an act's number. "Article 4(2)", "4a(2)" and "(1) and (2)" are references.
_CALL = re.compile(
    rf"(?:(?<![\w(])(?P<word>[^\W\d_]{{2,}})[)\"']?|/\d+|\b\d{{4}}|[^\W\d_]{{3}}\))(?P<call> ?{_NOTE.pattern})(?!\()"
)
_SUBDIVISION = re.compile(words.SUBDIVISIONS, re.IGNORECASE)
_IN_A_SERIES = re.compile(r"\(\w{1,3}\),? $")
_NOTES_AHEAD = 3  # a call can be lost, or unrecognised


def without_apparatus(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines of the act up to its signatures, and those of whatever is attached after them."""
    lines = [line for raw in lines if (line := tidy(_PLACEHOLDER.sub(" ", raw)))]
    signing = signatures(lines)
    signed, end = signing.start, signing.stop
    while end < len(lines) and _NOTE.match(lines[end]):
        end += 1
    # Older texts keep each footnote where its page ended.
    notes = [line for line in lines[:signed] if _JOURNAL_NOTE.match(line)] + lines[signed:end]
    attached = lines[end:]
    return _without_notes(lines[:signed], notes), _without_notes(attached, [*filter(_JOURNAL_NOTE.match, attached)])


def _without_notes(lines: list[str], notes: list[str]) -> list[str]:
    awaited = deque(match[1] for note in notes if (match := _NOTE.match(note)))

    def without_call(match: re.Match[str]) -> str:
        number = match["call"].strip("([ ])")
        before = match.string[max(match.start() - 8, 0) : match.start()]
        is_reference = _SUBDIVISION.fullmatch(match["word"] or "") or _IN_A_SERIES.search(before)
        if is_reference or number not in islice(awaited, _NOTES_AHEAD):
            return match[0]
        while awaited.popleft() != number:
            pass
        return match[0].removesuffix(match["call"])

    return [_CALL.sub(without_call, line) for line in lines if not _JOURNAL_NOTE.match(line)]
