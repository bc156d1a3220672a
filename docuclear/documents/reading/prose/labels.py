"""The labels that a line of plain words can open with."""

import re

from docuclear.documents.reading.eu.labels import DivisionLabel, article_number, division_label, split_item_label
from docuclear.documents.reading.eu.quotations import OPENING_MARKS

# Word draws its bullets from symbol fonts, whose characters come out in the private-use area.
BULLET = re.compile(r"\A(?:[-–—*+](?:\s+|$)|[•◦▪▫■□●○‣·➢✓\uf020-\uf0ff]\s*)")
_ARTICLE = re.compile(
    r"(?P<label>[^\W\d]+ \d{1,4}(?:\.?[oº°])?(?:-?[a-zA-Z]{1,2}| [a-z]{3,14})?|\d{1,4}[a-z]?\.? \w+|[^\W\d]+ [^\W\d]+)"
    r"(?:(?:\s*[.:—–-])?\s+(?P<heading>[^\W\d].*))?"
)
_MAX_HEADING_LENGTH = 300


def split_label(text: str) -> tuple[str, str]:
    """The printed label, with any quotation mark before it, and the rest."""
    if text.startswith("— "):
        return "—", text[2:]
    label, rest = split_item_label(text.lstrip(OPENING_MARKS + " "))
    # "(EU)", "etc." and "No." have the shape of labels.
    if not label or (
        re.fullmatch(r"[^\W\d]{2,}\.|\(?[A-Z][a-z]\)", label) and not re.fullmatch(r"(?i)[ivx]+\.", label)
    ):
        return "", text
    return text[: len(text) - len(rest)].strip(), rest


def heading_label(text: str) -> DivisionLabel | None:
    """The label, if the whole line heads an article, division or annex. A sentence that cites one has none."""
    if len(text) > _MAX_HEADING_LENGTH:
        return None
    text = text.lstrip(OPENING_MARKS + " ")
    if text[:1].islower():
        return None
    label = division_label(text) or _article(text)
    if label and label.heading and not (label.heading[0].isupper() and label.heading[-1] not in ".;:,"):
        return None
    return label


def _article(text: str) -> DivisionLabel | None:
    match = _ARTICLE.fullmatch(text)
    number = article_number(match["label"]) if match else None
    if match is None or number is None:
        return None
    if number and not re.fullmatch(r"\d+[a-zA-Z]{0,3}|[IVXL]+", number):
        return None
    if not number and not re.fullmatch(r"(?i)(?:sole|single|einziger) \w+|\w+ (?:unique|[uú]nico)", text):
        return None
    return DivisionLabel("article", number, match["heading"] or "")
