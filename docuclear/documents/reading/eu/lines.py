"""From a run of text to blocks. EUR-Lex's XHTML is generated from Formex, and sharing this makes the two agree."""

import re
from dataclasses import replace

from docuclear.documents.reading.eu.blocks import Block, Role, amenders_of, lines_of
from docuclear.documents.reading.eu.labels import split_item_label
from docuclear.documents.reading.eu.quotations import OPENING_MARKS, fold_quotations
from docuclear.documents.wording import tidy

# Private-use characters carry what the markup knew through to the finished line.
LABEL_END = "\ue000"
CALL = "\ue001"
RAISED = "\ue002"
_CREDIT, _CREDIT_END = "\ue003", "\ue004"
_AMENDER = re.compile(f"{_CREDIT}([^{_CREDIT}{_CREDIT_END}]*){_CREDIT_END}")

DASHES = "—————"
MARKER = re.compile(r"[►▼]\s?(?:B\b|[A-Z]\d+)|◄")
_FEWEST_DASHES = "————"
_DELETION_DASHES = re.compile(f"{_FEWEST_DASHES}+")
_CALLS = re.compile(rf"\(\s*(?:{CALL}|{RAISED}[*\d]+)\s*\)|{CALL}")
_SPACE_LEFT_BY_CALL = re.compile(rf"(?<!\s)\s*{CALL}|{CALL}")
_EXPONENT = re.compile(rf"(?<=\d){RAISED}(?=[-–−]?\d)")
_COLOPHON = re.compile(r"ELI: ?http\S+|ISSN \d{4}-\d{3}[\dX](?: \(.*\))?")
_LABEL_GAP = re.compile(r"\s*(\S+(?: \w+[.)])?)\xa0\s")


def may_hold_marker(text: str) -> bool:
    """Many times cheaper than a search for `MARKER`, and false for nearly all of an act."""
    return "▼" in text or "►" in text or "◄" in text


def credited(text: str, instrument: str | None) -> str:
    """The text, carrying the name of the instrument that wrote it."""
    return f"{text}{_CREDIT}{instrument}{_CREDIT_END}" if instrument and text.strip() else text


def uncredited(text: str) -> str:
    return _AMENDER.sub("", text) if _CREDIT in text else text


def line_blocks(raw: str, role: Role) -> list[Block]:
    if not raw or raw.isspace():
        return []
    amended_by = tuple(dict.fromkeys(_AMENDER.findall(raw))) if _CREDIT in raw else ()
    raw = uncredited(raw)
    text = _wording(raw)
    dashes = [Block(Role.DELETION, amended_by=amended_by)] if _FEWEST_DASHES in raw else []
    if not text or _COLOPHON.fullmatch(text):
        return dashes
    if role not in (Role.TEXT, Role.CONTINUATION):
        return [Block(role, text, amended_by=amended_by), *dashes]
    label, rest = _split_label(raw, text)
    block = Block(Role.PARAGRAPH if label else role, rest, label, amended_by=amended_by)
    return [block] if rest else [block, *dashes]


def extend(blocks: list[Block], more: list[Block]) -> None:
    """Appends, giving a paragraph's number the first line that follows it."""
    last = blocks[-1] if blocks else None
    if last and more and last.role is Role.PARAGRAPH and not last.text and more[0].role is Role.TEXT:
        last.text, last.amended_by, more = more[0].text, amenders_of([last, more[0]]), more[1:]
    blocks += more


def joined(blocks: list[Block], role: Role = Role.TEXT) -> Block:
    """The blocks as one line."""
    return Block(role, " ".join(lines_of(blocks)), amended_by=amenders_of(blocks))


def table_row(cells: list[list[Block]]) -> list[Block]:
    texts = [joined(cell) for cell in cells]
    line = " | ".join(cell.text for cell in texts).rstrip(" |")
    return [Block(Role.TEXT, line, amended_by=amenders_of(texts))] if line else []


def point(label: Block, body: list[Block]) -> Block:
    if body and label.text and body[0].role in (Role.PARAGRAPH, Role.CONTINUATION):
        body[0] = joined(body[:1])  # "1. ledna" is a date
    body = fold_quotations(body, within_point=True)
    return Block(Role.POINT, label=label.text, body=body, amended_by=label.amended_by)


def opened(closed: Block) -> list[Block]:
    """A point and what it holds as one flat run, in which labels decide what belongs to what."""
    body = [replace(block, role=Role.CONTINUATION) if block.role is Role.TEXT else block for block in closed.body]
    if not closed.label:
        return body
    first = body.pop(0) if body and body[0].role is Role.CONTINUATION else Block(Role.TEXT)
    amended_by = tuple(dict.fromkeys(closed.amended_by + first.amended_by))
    return [Block(Role.OPEN_POINT, first.text, closed.label, amended_by=amended_by), *body]


def _wording(raw: str) -> str:
    """Without footnote calls and the consolidator's markers."""
    if CALL in raw or RAISED in raw:
        raw = _SPACE_LEFT_BY_CALL.sub("", _CALLS.sub(CALL, raw))
        raw = _EXPONENT.sub("^", raw).replace(RAISED, "")  # 10^25 is not 1025
    if may_hold_marker(raw) or _FEWEST_DASHES in raw:
        raw = _DELETION_DASHES.sub(" ", MARKER.sub(" ", raw))
    return tidy(raw.replace(LABEL_END, " "))


def _split_label(raw: str, text: str) -> tuple[str, str]:
    before, found, after = raw.partition(LABEL_END)
    if found:
        return _wording(before), _wording(after)
    label, rest = split_item_label(text.lstrip(OPENING_MARKS + " "))
    # A sentence can open with "A." or "1.5", so only a whole number or a printer's gap makes a label.
    if label and (re.fullmatch(r"\(\d.*\)|\d+[^.]*\.", label) or _LABEL_GAP.match(raw)):
        return text[: len(text) - len(rest)].strip(), rest
    return "", text
