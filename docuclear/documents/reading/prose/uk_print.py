"""The number styles of a printed UK Act or instrument, and the notes and signatures that are printed around it."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from docuclear.documents.document import Kind
from docuclear.documents.reading.prose.passages import Gap, Passage, PrintedLine, ends_clause

GROUPING = re.compile(
    r"(?:THE )?(?P<name>PART|CHAPTER|SCHEDULE)(?: (?P<number>[A-Z]{0,2}\d+[A-Z]*|[IVXL]+[A-Z]?))?"
    r"(?: (?:Section|Regulation|Article|Rule)s? \d.*)?"  # a schedule names the provision that brings it in
)
UNIT = re.compile(r"(?P<number>\d{1,4}[A-Z]{0,3})(?:\.? ?[—–] ?(?=\()|\.? (?=[A-Z“‘(.])|\.$)")
SUBDIVISION = re.compile(r"\((?P<label>[A-Z]?\d{1,3}[A-Z]{0,3}|[a-z]{1,3}|[ivxl]{1,7}[a-z]?)\)(?: |$)")

_SERIES_NUMBER = re.compile(r"(?:\d{4} (?:CHAPTER|c\.|asp|asc|anaw|No\.)|CHAPTER) \d+(?: \(.*\))?")
_ENACTS = re.compile(r"An Act (?:to|of|for) |.{0,400}?\bmakes? (?:the following|these|this) (Regulations|Order|Rules)")
_KINDS: dict[str | None, Kind] = {None: "section", "Regulations": "regulation", "Order": "article", "Rules": "section"}
_NOTES = re.compile(
    r"Annotations:|Textual Amendments|Amendments \(Textual\)|Modifications etc\..*|Marginal Citations"
    r"|(?:Commencement|Extent|Editorial) Information|Subordinate Legislation Made"
)
_NOTE = re.compile(r"[CEFIMPX]\d+ ")
_MARKERS = re.compile(r"\[[FX]\d+|[\[\]]")
_END = re.compile(r"EXPLANATORY NOTE|© Crown copyright")
_OPENING = 1500  # lines: the contents come first
_MAX_SIGNATURE_LENGTH = 150


def has_series_number(lines: list[PrintedLine]) -> bool:
    return any(_SERIES_NUMBER.fullmatch(line.text) for line in lines[:_OPENING])


def with_breaks(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Starts a passage at each number, even at the top of a page, and takes out the amendment markers."""
    if any(_NOTES.fullmatch(line.text) for line in lines):
        lines = [replace(line, text=text) for line in lines if (text := _MARKERS.sub("", line.text).strip())]
    return lines[:1] + [
        replace(line, gap=Gap.WIDE) if _breaks(above, line) else line for above, line in pairwise(lines)
    ]


def _breaks(above: PrintedLine, line: PrintedLine) -> bool:
    if any(pattern.fullmatch(text) for pattern in (GROUPING, _NOTES) for text in (above.text, line.text)):
        return True
    if above.text.endswith("—") and line.text.startswith("“"):
        return True
    is_numbered = UNIT.match(line.text) or SUBDIVISION.match(line.text) or _NOTE.match(line.text)
    could_end = ends_clause(above.text) or (above.ends_early and line.gap is Gap.UNKNOWN)
    return bool(is_numbered) and could_end


def enacting_text(passages: list[Passage]) -> tuple[Kind, list[Passage]] | None:
    """What its units are called, and the law itself. None where nothing says that this is an Act or an instrument."""
    for index, passage in enumerate(passages[:_OPENING]):
        if match := _ENACTS.match(passage.text):
            rest = list(takewhile(lambda later: not _END.match(later.text), passages[index + 1 :]))
            law = _without_preamble(_without_notes(rest))
            return (_KINDS[match[1]], _without_signatures(law) if match[1] else law) if law else None
    return None


def title_of(lines: list[PrintedLine]) -> str:
    """The short title, as the first line or two that end with it print it."""
    for above, line in pairwise([lines[0], *lines[:_OPENING]]):
        if re.search(r"(?:Act|Regulations|Order|Rules)(?: \(.*\))? \d{4}$", line.text):
            is_second = above is not line and above.prominence == line.prominence > 0 and line.gap is not Gap.WIDE
            return f"{above.text} {line.text}" if is_second else line.text
    return lines[0].text


def _without_notes(passages: list[Passage]) -> list[Passage]:
    kept, is_in_notes = [], False
    for passage in passages:
        is_in_notes = bool(_NOTES.fullmatch(passage.text) or (is_in_notes and _NOTE.match(passage.text)))
        if not is_in_notes and passage.text.replace(" ", "") != "SCHEDULES":
            kept.append(passage)
    return kept


def _without_preamble(passages: list[Passage]) -> list[Passage]:
    first = next((at for at, passage in enumerate(passages) if UNIT.match(passage.text)), None)
    if first is None:
        return []
    while first and not ends_clause(passages[first - 1].text) and not passages[first - 1].text.endswith("]"):
        first -= 1  # the headings above it
    return passages[first:]


def _without_signatures(passages: list[Passage]) -> list[Passage]:
    """They are the dated lines between the last sentence and the schedules."""
    schedules = (at for at, p in enumerate(passages) if (m := GROUPING.fullmatch(p.text)) and m["name"] == "SCHEDULE")
    end = next(schedules, len(passages))
    closing = list(takewhile(lambda passage: not ends_clause(passage.text), reversed(passages[:end])))
    is_signed = any(re.search(r"\d(?:st|nd|rd|th) \w+ \d{4}", passage.text) for passage in closing)
    follows_sentence = passages[end - len(closing) - 1].text.endswith((".", "”"))
    is_short = all(len(passage.text) < _MAX_SIGNATURE_LENGTH for passage in closing)
    return passages[: end - len(closing)] + passages[end:] if is_signed and follows_sentence and is_short else passages
