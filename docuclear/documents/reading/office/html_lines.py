"""The lines of xberg's HTML. Its Markdown would not do: it leaves the author's own asterisks and brackets unescaped."""

import re
from collections.abc import Iterator

from lxml import html

from docuclear.documents.reading.prose.passages import BOLD, Gap, PrintedLine, heading_line
from docuclear.documents.wording import tidy

_BLOCKS = ("p", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_NOTE_REF = re.compile(r"\[\^\w+\]")  # xberg prints some footnote references twice, once in this form
_LIST_INDENT = 4


def body_of(markup: str) -> html.HtmlElement:
    """Without footnotes and comments."""
    body = html.fragment_fromstring(markup, create_parent="div")
    for note in body.find_class("footnotes") + body.find_class("footnote-ref"):
        note.drop_tree()
    for element in body.iter("br", "del", *_BLOCKS):
        before, after = ("[deleted: ", "]") if element.tag == "del" else ("", " ")
        element.text, element.tail = before + (element.text or ""), after + (element.tail or "")
    return body


def lines_of(parent: html.HtmlElement, left: int = 0) -> Iterator[PrintedLine]:
    for element in parent:
        if element.tag in ("ol", "ul"):
            yield from _items(element, left)
        elif element.tag not in _BLOCKS:
            yield from lines_of(element, left)
        elif element.tag == "tr":
            if row := " | ".join(map(_wording, element)).strip(" |"):
                yield PrintedLine(row, Gap.WIDE, is_literal=True)
        elif text := _wording(element):
            if element.tag.startswith("h"):
                yield heading_line(text, int(element.tag[1]))
            else:
                is_bold = "".join(map(_wording, element.findall("strong"))).replace(" ", "") == text.replace(" ", "")
                yield PrintedLine(text, Gap.WIDE, left, prominence=BOLD * is_bold, is_literal=element.tag == "pre")


def _items(items: html.HtmlElement, left: int) -> Iterator[PrintedLine]:
    for number, item in enumerate(items, int(items.get("start", "1"))):
        nested = html.Element("div")
        nested.extend([child for child in item if child.tag in ("ol", "ul", "table")])
        label = f"{number}." if items.tag == "ol" else "•"
        if text := _wording(item):
            yield PrintedLine(f"{label} {text}", Gap.WIDE, left)
        yield from lines_of(nested, left + _LIST_INDENT)


def _wording(element: html.HtmlElement) -> str:
    return tidy(_NOTE_REF.sub("", element.text_content()))
