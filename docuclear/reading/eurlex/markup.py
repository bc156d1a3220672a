"""Flattens the Official Journal's markup and the consolidations' into the same blocks."""

import re
from collections.abc import Iterator

from docuclear.errors import UnreadableError
from docuclear.reading.blocks import Block, Role, lines_of
from docuclear.reading.eu_labels import split_item_label
from docuclear.reading.eurlex import inline
from docuclear.reading.eurlex.page import Element, class_of
from docuclear.reading.quotations import OPENING_MARKS, fold_quotations

_ROLES = {
    **dict.fromkeys(("doc-ti", "title-doc-first", "title-doc-last", "title-annex-1"), Role.TITLE),
    **dict.fromkeys(("ti-section-1", "title-division-1"), Role.DIVISION),
    **dict.fromkeys(("ti-art", "title-article-norm"), Role.ARTICLE),
    **dict.fromkeys(("sti-art", "stitle-article-norm", "ti-section-2", "title-division-2"), Role.CAPTION),
    "title-annex-2": Role.CAPTION,
    "list": Role.CONTINUATION,
}
_SUBHEADINGS = ("ti-grseq-", "title-gr-seq-level-")
_NOT_LAW = frozenset({"note", "footnote", "signatory", "reference", "disclaimer", "hd-modifiers"})
_MASTHEAD = ("hd-", "title-doc-oj-reference", "title-fam-member")
_BLOCK_TAGS = frozenset(
    {"p", "div", "table", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre", "section", "hr"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "figure"}
)
_COLOPHON = re.compile(r"ELI: ?http\S+|ISSN \d{4}-\d{3}[\dX](?: \(.*\))?")
_PLACE_AND_DATE = re.compile(r".{,70}\d{4}.{,30}")
_OWN_ID = re.compile(r"(?:art|anx)_.*")
_LABEL_GAP = re.compile(r"\s*(\S+(?: \w+[.)])?)\xa0\s")


def blocks_of(root: Element) -> list[Block]:
    return _Flattener(root).blocks(root)


class _Flattener:
    def __init__(self, root: Element) -> None:
        self.notes = {
            link.get("id", ""): note
            for link in root.iter("a")
            if inline.NOTE_ID.fullmatch(link.get("id", "")) and (note := _note_around(link)) is not None
        }
        if not self.notes and any(map(inline.called_note, root.iter("a"))):
            raise UnreadableError("it is cut off: the footnotes that should end it are missing")
        self.note_elements = set(self.notes.values())

    def blocks(self, element: Element, role: Role = Role.TEXT) -> list[Block]:
        """All that an element holds. Its loose text takes the given role."""
        blocks: list[Block] = []
        run: list[str] = []
        for piece in self._pieces(element):
            if isinstance(piece, str):
                run.append(piece)
                continue
            _extend(blocks, _line("".join(run), role))
            _extend(blocks, self._block(piece, role))
            run = []
        _extend(blocks, _line("".join(run), role))
        return blocks

    def _pieces(self, element: Element) -> Iterator[str | Element]:
        """Its text and its block elements in order, however deep in inline markup they sit."""
        yield element.text or ""
        for child in element:
            if child.tag in _BLOCK_TAGS:
                yield child
            elif (stand_in := inline.stand_in(child)) is not None:
                yield stand_in
            else:
                before, after = inline.surroundings(child)
                yield before
                yield from self._pieces(child)
                yield after
            yield child.tail or ""

    def _block(self, element: Element, inherited: Role) -> list[Block]:
        name, style = class_of(element), element.get("style", "")
        if name in _NOT_LAW or element in self.note_elements or _is_place_and_date(element):
            return []
        if element.tag == "table":
            return self._table(element)
        if name == "grid-container" and len(element) > 1:
            return [_point(self._text(element[0]), [b for column in element[1:] for b in self.blocks(column)])]
        if name == "enumeration-spacing" and len(element) > 1:
            return self._enumerated(element)
        if element.tag == "div" and "margin-left" in style:
            blocks = self.blocks(element, Role.CONTINUATION)
            if "text-indent" in style and blocks and not blocks[0].label:
                blocks[0].label, blocks[0].text = split_item_label(blocks[0].text)
            if "text-indent" in style and blocks and blocks[0].label and not blocks[0].body:
                blocks[0].role = Role.OPEN_POINT
            return blocks
        role = Role.SUBHEADING if name.startswith(_SUBHEADINGS) else _ROLES.get(name, inherited)
        blocks = self.blocks(element, role)
        if _OWN_ID.fullmatch(element.get("id", "")):
            for block in blocks[:1]:
                block.own = block.role in (Role.ARTICLE, Role.TITLE) and block.text[0] not in OPENING_MARKS
        return blocks

    def _enumerated(self, element: Element) -> list[Block]:
        """A point whose label and first line are two paragraphs, displayed as one."""
        label = self._text(element[0])
        first, *rest = self.blocks(element) or [Block(Role.TEXT)]
        if line := " ".join(lines_of([first])).removeprefix(label).strip():
            rest.insert(0, Block(Role.TEXT, line))
        return _opened(_point(label, rest))

    def _table(self, table: Element) -> list[Block]:
        rows = [[cell for cell in row if cell.tag in ("td", "th")] for row in _rows(table)]
        names = {class_of(line) for row in rows for cell in row for line in cell}
        if any(name.startswith(_MASTHEAD) for name in names) or {"arrow", "title-doc-first"} <= names:
            return []
        blocks = [b for other in table if other.tag in _BLOCK_TAGS - {"tr"} for b in self._block(other, Role.TEXT)]
        is_data = class_of(table) == "table" or any(name.startswith("tbl-") for name in names)
        if is_data or table.get("border", "0") != "0":
            return blocks + [block for row in rows for block in self._data_row(row)] + self._table_notes(table)
        return blocks + [block for row in rows for block in self._layout_row(row)]

    def _layout_row(self, cells: list[Element]) -> list[Block]:
        if len(cells) < 2:
            return [block for cell in cells for block in self.blocks(cell)]
        *indents, label = [self._text(cell) for cell in cells[:-1]]
        if any(indents):
            return self._data_row(cells)
        point = _point(label, self.blocks(cells[-1]))
        # A consolidation flattens the points that the Journal sets in by an empty cell, so flatten them here too.
        return _opened(point) if indents or not label else [point]

    def _data_row(self, cells: list[Element]) -> list[Block]:
        line = " | ".join(map(self._text, cells)).rstrip(" |")
        return [Block(Role.TEXT, line)] if line else []

    def _table_notes(self, table: Element) -> list[Block]:
        """A table's notes are conditions of the law. They follow the table, wherever the markup prints them."""
        ids = dict.fromkeys(inline.called_note(link) or link.get("id", "") for link in table.iter("a"))
        notes = dict.fromkeys(self.notes[note_id] for note_id in ids if note_id in self.notes)
        return [Block(Role.TEXT, text) for note in notes if (text := self._text(note))]

    def _text(self, element: Element) -> str:
        return " ".join(lines_of(self.blocks(element)))


def _line(raw: str, role: Role) -> list[Block]:
    if not raw or raw.isspace():
        return []
    text = inline.wording(raw)
    has_dashes = bool(inline.DELETION_DASHES.search(raw))
    if not text or _COLOPHON.fullmatch(text):
        return [Block(Role.DELETION)] if has_dashes else []
    if role not in (Role.TEXT, Role.CONTINUATION):
        return [Block(role, text), Block(Role.DELETION)] if has_dashes else [Block(role, text)]
    label, rest = _split_label(raw, text)
    block = Block(Role.PARAGRAPH if label else role, rest, label)
    return [block, Block(Role.DELETION)] if has_dashes and not rest else [block]


def _split_label(raw: str, text: str) -> tuple[str, str]:
    before, found, after = raw.partition(inline.LABEL_END)
    if found:
        return inline.wording(before), inline.wording(after)
    label, rest = split_item_label(text.lstrip(OPENING_MARKS + " "))
    # A sentence can open with "A." or "1.5", so only a whole number or a printer's gap makes a label.
    is_number = bool(re.fullmatch(r"\(\d.*\)|\d+[^.]*\.", label))
    if label and (is_number or _LABEL_GAP.match(raw)):
        return text[: len(text) - len(rest)].strip(), rest
    return "", text


def _extend(blocks: list[Block], more: list[Block]) -> None:
    """Appends, giving a paragraph's number the first line that follows it."""
    last = blocks[-1] if blocks else None
    if last and more and last.role is Role.PARAGRAPH and not last.text and more[0].role is Role.TEXT:
        last.text, more = more[0].text, more[1:]
    blocks += more


def _point(label: str, body: list[Block]) -> Block:
    if body and label and body[0].role in (Role.PARAGRAPH, Role.CONTINUATION):
        body[0] = Block(Role.TEXT, " ".join(lines_of(body[:1])))  # "1. ledna" is a date
    return Block(Role.POINT, label=label, body=fold_quotations(body, within_point=True))


def _opened(point: Block) -> list[Block]:
    body = [Block(Role.CONTINUATION, block.text) if block.role is Role.TEXT else block for block in point.body]
    if not point.label:
        return body
    text = body.pop(0).text if body and body[0].role is Role.CONTINUATION else ""
    return [Block(Role.OPEN_POINT, text, point.label), *body]


def _rows(table: Element) -> Iterator[Element]:
    for child in table:
        if child.tag == "tr":
            yield child
        elif child.tag in ("thead", "tbody", "tfoot"):
            yield from child.iterchildren("tr")


def _note_around(anchor: Element) -> Element | None:
    """The note that opens with this anchor."""
    note = next(anchor.iterancestors("p", "div"), None)
    if note is None or class_of(note) in ("note", "footnote"):
        return note
    is_in_table = next(note.iterancestors("td"), None) is not None
    return note if is_in_table and not (note.text or "").strip("( \n\r\t\xa0") else None


def _is_place_and_date(element: Element) -> bool:
    """ "Done at Brussels" is known in any language by the signatures that follow it."""
    following = element.getnext()
    is_before_signatures = element.tag == "p" and following is not None and class_of(following) == "signatory"
    return is_before_signatures and bool(_PLACE_AND_DATE.fullmatch(inline.plain_text(element)))
