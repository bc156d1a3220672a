"""Gives the oldest consolidations, which have inline styles and no classes, the classes of the later ones."""

import re

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.eu.eurlex.inline import NOTE_ID, plain_text
from docuclear.documents.reading.eu.eurlex.metadata import REFERENCE
from docuclear.documents.reading.eu.eurlex.page import class_of
from docuclear.documents.reading.eu.labels import division_label, is_article_heading
from docuclear.documents.reading.eu.quotations import OPENING_MARKS
from docuclear.documents.reading.eu.signatures import signatures

_CENTRED = re.compile(r"text-align: ?center")
_CAPTIONS = {
    "title-article-norm": "stitle-article-norm",
    "title-division-1": "title-division-2",
    "title-annex-1": "title-annex-2",
}


def restore_classes(root: Element) -> None:
    """Does nothing to a text that has its classes."""
    if any(class_of(line) in ("norm", "normal", "title-doc-first", "doc-ti") for line in root.iter("p")):
        return
    lines = list(root.iter("p"))
    texts = [plain_text(line) for line in lines]
    start = next((index for index, text in enumerate(texts) if text.startswith("▼")), 0)
    if not any(map(REFERENCE.match, texts[:start])):
        return
    _classify_header(lines[:start], texts[:start])
    _classify_headings(lines[start:], texts[start:])
    for line in lines[start].itersiblings():
        if line.tag != "p" or class_of(line):
            break
        line.set("class", "title-doc-first")
    for index in signatures(texts):
        lines[index].set("class", "signatory")
    for anchor in root.findall(".//a[@name]"):
        note = anchor.getnext()
        if NOTE_ID.fullmatch(name := anchor.get("name", "")) and note is not None and note.tag == "p":
            anchor.set("id", name)
            note.insert(0, anchor)
            note.set("class", "footnote")


def _classify_header(lines: list[Element], texts: list[str]) -> None:
    for line, text, before in zip(lines, texts, ["", *texts], strict=False):
        if text.startswith("►"):
            line.set("class", "arrow")
        elif before.startswith("►") and before != "►B":
            line.set("class", "title-fam-member")
        else:
            line.set("class", "reference" if REFERENCE.match(text) else "disclaimer")


def _classify_headings(lines: list[Element], texts: list[str]) -> None:
    """Headings are centred, and their words say which kind they are."""
    previous = ""
    for line, text in zip(lines, texts, strict=True):
        if not text or text.startswith("▼"):
            continue
        bare = re.sub(r"►\w+|◄", "", text).strip(OPENING_MARKS + " —")
        if not _CENTRED.search(line.get("style", "")) or next(line.iterancestors("td"), None) is not None:
            name = ""
        elif is_article_heading(bare):
            name = "title-article-norm"
        elif division := division_label(bare):
            name = "title-annex-1" if division.name in ("annex", "appendix") else "title-division-1"
        else:
            name = _CAPTIONS.get(previous, "")
        line.set("class", name)
        previous = name
