"""Flattens Formex into the blocks that the XHTML made from it gives."""

from collections.abc import Iterator
from dataclasses import replace

from docuclear.base.xml_parsers import Element
from docuclear.documents.reading.eu.blocks import Block, Role
from docuclear.documents.reading.eu.formex import inline
from docuclear.documents.reading.eu.lines import extend, joined, line_blocks, opened, point, table_row
from docuclear.documents.reading.eu.quotations import as_text

_NOT_LAW = frozenset(
    {"BIB.INSTANCE", "BIB.DOC", "FAM.COMP", "INFO.CONSLEG", "INFO.PROD", "SIGNATURE", "PUBLICATION.REF", "FMX"}
)
# Any other element starts a line, so that one unknown here can neither hide words nor run two together.
_INLINE = frozenset(
    {"HT", "FT", "DATE", "LINK", "IE", "NOTE", "QUOT.START", "QUOT.END", "ANONYMOUS", "ADDR", "PLACE"}
    | {"REF.DOC", "REF.DOC.OJ", "REF.DOC.ECR", "REF.DOC.SE", "REF.NP.ECR", "NO.CASE", "NO.ECLI", "NO.DOC.C"}
    | {"NO.ITEM", "ITEM.CONT", "ITEM.REF", "FORMULA"}
)
_WHOLE_TEXTS = ("ACT", "CONS.DOC", "ANNEX", "CONS.ANNEX", "GENERAL", "AGR", "CORR", "DECISION")
# The roles of a title and of its subtitle, by what they are the title of.
_TITLES = {
    **dict.fromkeys(_WHOLE_TEXTS, (Role.TITLE, Role.TITLE)),
    **dict.fromkeys(("GR.SEQ", "DIV.CONSID"), (Role.SUBHEADING, Role.SUBHEADING)),
    "DIVISION": (Role.DIVISION, Role.CAPTION),
}
_LISTED_DASH = Block(Role.TEXT, "—")


def blocks_of(root: Element) -> list[Block]:
    return _FormexFlattener(root).blocks(root)


class _FormexFlattener:
    def __init__(self, root: Element) -> None:
        self.notes = {note.get("NOTE.ID"): note for note in root.iterfind(".//NOTE[@NOTE.ID]")}

    def blocks(self, element: Element, role: Role = Role.TEXT, without: tuple[str, ...] = ()) -> list[Block]:
        """All that an element holds. Its loose text takes the given role."""
        blocks: list[Block] = []
        run: list[str] = []
        for piece in self._pieces(element):
            if isinstance(piece, str):
                run.append(piece)
            elif piece.tag not in without:
                extend(blocks, line_blocks("".join(run), role))
                extend(blocks, self._block(piece, str(element.tag), role))
                run = []
        extend(blocks, line_blocks("".join(run), role))
        return blocks

    def _pieces(self, element: Element, in_formula: bool = False) -> Iterator[str | Element]:
        """Its text and its block elements, in order."""
        yield element.text or ""
        for child in element:
            if not isinstance(child.tag, str):
                pass  # a page break or a marker
            elif child.tag not in _INLINE and not in_formula:
                yield child
            elif (stand_in := inline.stand_in(child)) is not None:
                yield stand_in
            else:
                before, after = inline.surroundings(child)
                yield before
                for piece in self._pieces(child, in_formula or child.tag == "FORMULA"):
                    yield inline.styled(child, piece) if isinstance(piece, str) else piece
                yield after
            yield child.tail or ""

    def _block(self, element: Element, parent: str, role: Role) -> list[Block]:
        match element.tag:
            case tag if tag in _NOT_LAW:
                return []
            case "TITLE":
                return self._title(element, parent)
            case "ARTICLE" | "ANNEX" | "CONS.ANNEX":
                blocks = self.blocks(element)
                return [replace(b, own=True) if b.role in (Role.ARTICLE, Role.DELETION) else b for b in blocks]
            case "TI.ART":
                return self._heading(element, Role.ARTICLE)
            case "STI.ART":
                return self.blocks(element, Role.CAPTION)
            case "NO.PARAG" | "NO.GR.SEQ":
                number = joined(self.blocks(element))
                return [Block(Role.PARAGRAPH, label=number.text, amended_by=number.amended_by)] if number.text else []
            case "NP" if role is not Role.TEXT:
                return self._heading(element, role)
            case "NP":
                numbered = point(self._line(element, "NO.P"), self.blocks(element, without=("NO.P",)))
                return [numbered] if parent in ("ITEM", "CONSID") and numbered.label else opened(numbered)
            case "LIST":
                return self._list(element)
            case "DLIST.ITEM":
                return self._definition(element)
            case "QUOT.S":
                return [replace(line, own=True) for line in as_text(self.blocks(element))]
            case "TBL":
                return self._table(element)
            case "ROW":
                return table_row([self.blocks(cell) for cell in element.iterchildren("CELL", "IE")])
            case "FORMULA.S":
                return line_blocks("".join(p for p in self._pieces(element, True) if isinstance(p, str)), role)
        return self.blocks(element, role)

    def _title(self, title: Element, parent: str) -> list[Block]:
        role, subtitle = _TITLES.get(parent, (Role.TEXT, Role.TEXT))
        blocks = self.blocks(title, role, without=("STI",))
        return blocks + [block for lines in title.iterchildren("STI") for block in self.blocks(lines, subtitle)]

    def _heading(self, element: Element, role: Role) -> list[Block]:
        blocks = self.blocks(element, role)
        line = joined(blocks, role)
        return ([line] if line.text else []) + [block for block in blocks if block.role is Role.DELETION]

    def _line(self, element: Element, tag: str) -> Block:
        return joined([block for child in element.iterchildren(tag) for block in self.blocks(child)])

    def _list(self, element: Element) -> list[Block]:
        """An item with no number of its own takes the mark that the list's type stands for."""
        blocks: list[Block] = []
        for piece in self._pieces(element):
            if isinstance(piece, str):
                blocks += line_blocks(piece, Role.TEXT)
            elif piece.find("NP") is not None:
                blocks += self.blocks(piece)
            elif element.get("TYPE") == "NONE":
                blocks += opened(point(Block(Role.TEXT), self.blocks(piece)))
            else:
                blocks.append(point(_LISTED_DASH, self.blocks(piece)))
        return blocks

    def _definition(self, item: Element) -> list[Block]:
        term, body = self._line(item, "TERM"), self.blocks(item, without=("PREFIX", "TERM"))
        separator = next(item.iterancestors("DLIST"), item).get("SEPARATOR", "").strip()
        term.text += separator if separator == ":" else f" {separator}".rstrip()
        opening = 1 if body and body[0].role in (Role.TEXT, Role.PARAGRAPH) else 0
        body[:opening] = [joined([term, *body[:opening]])]
        label = self._line(item, "PREFIX")
        return [point(label, body)] if label.text else body

    def _table(self, table: Element) -> list[Block]:
        """A table's notes are conditions of the law. They follow it, in the order of their calls."""
        calls = table.findall("CORPUS//NOTE") + table.findall(".//NOTE")
        notes = dict.fromkeys(self.notes.get(call.get("NOTE.REF"), call) for call in calls)
        lines = [joined(self.blocks(note)) for note in notes]
        remarks = [block for group in table.iterchildren("GR.NOTES") for block in self.blocks(group)]
        return self.blocks(table, without=("GR.NOTES",)) + remarks + [line for line in lines if line.text]
