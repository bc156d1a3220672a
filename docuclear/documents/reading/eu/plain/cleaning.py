"""Takes the signatures, footnotes and footnote references out of a plain text, as the other markups' readers do."""

import re
from collections import deque
from itertools import islice

from docuclear.documents.reading.eu import vocabulary as words
from docuclear.documents.reading.eu.signatures import signatures
from docuclear.documents.wording import tidy

_NOTE = re.compile(r"[(\[] ?(\d{1,3}|\*+) ?[)\]]")
_JOURNAL_NOTE = re.compile(rf"{_NOTE.pattern} ?(?:{words.JOURNAL})\b\.? ?(?:\w{{1,3}}[.°º]* ?){{0,2}}\d", re.IGNORECASE)
_PLACEHOLDER = re.compile(r">PIC FILE=[^>]*>|>(?:TABLE|(?:START|END) OF GRAPHIC)[A-Z ]*>|^[-*+]{4,}$")
# A footnote reference follows a word, a year or an act's number, unlike "Article 4(2)", "4a(2)" or "(1) and (2)".
_NOTE_REF = re.compile(
    rf"(?:(?<![\w(])(?P<word>[^\W\d_]{{2,}})[)\"']?|/\d+|\b\d{{4}}|[^\W\d_]{{3}}\))(?P<mark> ?{_NOTE.pattern})(?!\()"
)
_SUBDIVISION = re.compile(words.SUBDIVISIONS, re.IGNORECASE)
_IN_A_SERIES = re.compile(r"\(\w{1,3}\),? $")
_NOTES_AHEAD = 3  # a reference can be lost, or unrecognised


def without_notes_and_signatures(lines: list[str]) -> tuple[list[str], list[str]]:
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
    expected = deque(match[1] for note in notes if (match := _NOTE.match(note)))

    def without_reference(match: re.Match[str]) -> str:
        number = match["mark"].strip("([ ])")
        before = match.string[max(match.start() - 8, 0) : match.start()]
        is_citation = _SUBDIVISION.fullmatch(match["word"] or "") or _IN_A_SERIES.search(before)
        if is_citation or number not in islice(expected, _NOTES_AHEAD):
            return match[0]
        while expected.popleft() != number:
            pass
        return match[0].removesuffix(match["mark"])

    return [_NOTE_REF.sub(without_reference, line) for line in lines if not _JOURNAL_NOTE.match(line)]
