"""The wording of a run of inline markup, without footnote calls and the consolidator's markers."""

import re

from docuclear.reading.eurlex.page import Element, class_of
from docuclear.wording import tidy

# Private-use characters carry what the markup knew through to the finished line.
LABEL_END = "\ue000"
_CALL = "\ue001"
_RAISED = "\ue002"

NOTE_ID = re.compile(r"ntr.+|E\d{4,}")
DELETION_DASHES = re.compile("—{4,}")
_MARKER = re.compile(r"[►▼]\s?(?:B\b|[A-Z]\d+)|◄")
_CALLS = re.compile(rf"\(\s*(?:{_CALL}|{_RAISED}[*\d]+)\s*\)|{_CALL}")
_SPACE_LEFT_BY_CALL = re.compile(rf"\s*{_CALL}")
_EXPONENT = re.compile(rf"(?<=\d){_RAISED}(?=[-–−]?\d)")


def stand_in(element: Element) -> str | None:
    """What replaces an inline element whole, or None if its text counts."""
    if element.tag == "a":
        if called_note(element) or NOTE_ID.fullmatch(element.get("id", "")):
            return _CALL
        if _MARKER.fullmatch(plain_text(element)) or class_of(element) == "linkToTop":
            return " "
    elif element.tag == "br":
        return " "
    elif element.tag in ("script", "style", "noscript", "button"):
        return ""
    return None


def surroundings(element: Element) -> tuple[str, str]:
    """What goes before and after an inline element's text."""
    name = class_of(element)
    if name in ("super", "superscript") or element.tag == "sup":
        return _RAISED, ""
    if name == "no-parag" or "word-spacing" in element.get("style", ""):
        return "", LABEL_END
    return "", ""


def called_note(link: Element) -> str | None:
    target = link.get("href", "").partition("#")[2]
    return target if NOTE_ID.fullmatch(target) else None


def wording(raw: str) -> str:
    if _CALL in raw or _RAISED in raw:
        raw = _SPACE_LEFT_BY_CALL.sub("", _CALLS.sub(_CALL, raw))
        raw = _EXPONENT.sub("^", raw).replace(_RAISED, "")  # 10^25 is not 1025
    return tidy(DELETION_DASHES.sub(" ", _MARKER.sub(" ", raw)).replace(LABEL_END, " "))


def plain_text(element: Element) -> str:
    return tidy("".join(element.itertext()))
