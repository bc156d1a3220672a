"""An article's or a record's lines in the order in which they are printed, each with its redline."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docuclear.document import Provision
from docuclear.fields import as_text
from docuclear.reports.redline import Span, redline_of
from docuclear.site.edits import Edit
from docuclear.site.outline import Outline, anchor


@dataclass
class Line:
    spans: list[Span]
    depth: int = 0
    edit: Edit | None = None  # of the provision that it belongs to
    anchor: str | None = None  # on a provision's first line, as are the rest
    label: str = ""
    caption: list[Span] = field(default_factory=list)  # a heading, or a field's name
    is_repealed: bool = False
    is_announced: bool = False  # it changed, and not merely as a part of what holds it
    leads_in: bool = False  # to something that changed

    @property
    def is_marked(self) -> bool:
        return self.is_announced or any(span.edit != "kept" for span in (*self.spans, *self.caption))

    @property
    def change(self) -> str | None:
        """Whether the whole line came or went."""
        if self.edit and self.edit.change != "changed":
            return self.edit.change
        edits = {span.edit for span in (*self.spans, *self.caption) if span.text.strip()}
        return None if self.label else "added" if edits == {"inserted"} else "removed" if edits == {"deleted"} else None


class _Piece(NamedTuple):
    """One line of a redline, with its number in the old text and in the new."""

    spans: list[Span]
    old: int
    new: int


def lines_of(outline: Outline, head: Provision) -> list[Line]:
    if outline.records is not None:
        return list(_field_lines(outline, head))
    return list(_lines(outline, head, -1, None))


def wording(provision: Provision, edit: Edit | None, name: str) -> list[Span]:
    """Of its `heading` or its `text`. What changed comes from the timeline, and the rest from the document."""
    if edit and name in edit.delta:
        return redline_of(edit.delta[name])
    return [Span("kept", text)] if (text := getattr(provision, name)) else []


def _lines(outline: Outline, provision: Provision, depth: int, outer: Edit | None) -> Iterator[Line]:
    edit, body = outline.edits.get(provision.key), outline.body(provision)
    own = _split(wording(provision, edit, "text"))
    if depth >= 0:
        runs_on = own and provision.kind in ("paragraph", "point") and not (body and body[0].after_line == 0)
        first = Line(own.pop(0).spans if runs_on else [], depth + 1, edit)
        first.anchor, first.caption = anchor(provision.key), wording(provision, edit, "heading")
        first.label = _label(provision)
        first.is_repealed = provision.repealed and not edit
        first.is_announced = bool(edit and (edit.change == "changed" or not outer or outer.change != edit.change))
        first.leads_in = any(outline.edits_in(provision))
        yield first
    for child in body:
        while own and (own[0].new if child.key in outline.current_keys else own[0].old) < child.after_line:
            leads_in = any(any(outline.edits_in(item)) for item in body if item.after_line == child.after_line)
            yield Line(own.pop(0).spans, depth + 1, edit, leads_in=leads_in)
        yield from _lines(outline, child, depth + 1, edit)
    yield from (Line(piece.spans, depth + 1, edit) for piece in own)


def _split(spans: list[Span]) -> list[_Piece]:
    lines = [_Piece([], 0, 0)]
    old = new = 0
    for edit, text in spans:
        for position, words in enumerate(text.split("\n")):
            if position:
                old, new = old + (edit != "inserted"), new + (edit != "deleted")
                lines.append(_Piece([], old, new))
            if words:
                lines[-1].spans.append(Span(edit, words))
    return [line for line in lines if line.spans]


def _label(provision: Provision) -> str:
    if provision.kind in ("paragraph", "point"):
        return provision.label and f"({provision.label})"
    return provision.label


def _field_lines(outline: Outline, head: Provision) -> Iterator[Line]:
    edit, fields = outline.edits.get(head.key), (outline.records or {}).get(head.key, {})
    delta = edit.delta if edit else {}
    for name in dict.fromkeys([*fields, *delta]):
        spans = redline_of(delta[name]) if name in delta else [Span("kept", as_text(fields[name]) or "")]
        yield Line(spans, edit=edit, caption=[Span("kept", f"{name}:")], leads_in=True)
