"""What inline markup adds to a run of text, or takes from it."""

import re

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.eu.eurlex.page import class_of
from docuclear.documents.reading.eu.lines import CALL, LABEL_END, MARKER, RAISED, uncredited
from docuclear.documents.wording import tidy

NOTE_ID = re.compile(r"ntr.+|E\d{4,}")


def stand_in(element: Element) -> str | None:
    """What replaces an inline element whole, or None if its text counts."""
    if element.tag == "a":
        if called_note(element) or NOTE_ID.fullmatch(element.get("id", "")):
            return CALL
        if MARKER.fullmatch(plain_text(element)) or class_of(element) == "linkToTop":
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
        return RAISED, ""
    if name == "no-parag" or "word-spacing" in element.get("style", ""):
        return "", LABEL_END
    return "", ""


def called_note(link: Element) -> str | None:
    target = link.get("href", "").partition("#")[2]
    return target if NOTE_ID.fullmatch(target) else None


def plain_text(element: Element) -> str:
    return tidy(uncredited("".join(element.itertext())))
