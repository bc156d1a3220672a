"""Text in the shape in which lists are read: each line with the items that it leads into."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from docuclear.document import Provision

_DEEPEST_LIST = 12
_LEAD_IN_END = re.compile(r"[:—]\s*+(?=\((?:a|i|1)\)\s|[-–—•]\s)")
_LABEL = re.compile(r"(?:(?<=[;,.:—\n])|(?<=\band)|(?<=\bor)|^)\s{0,80}+(?:\((?P<label>[a-z]{1,4}|\d{1,2})\)|[-–—•])\s")
_LINE_END = re.compile(r"(?<=\.)[ \t]{0,80}+\n|\n[ \t]{0,80}+\n")
_ROMANS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]


@dataclass(slots=True)
class Line:
    text: str
    items: "list[Block]" = field(default_factory=list)


@dataclass(slots=True)
class Block:
    lines: list[Line]
    label: str = ""
    provision: Provision | None = None

    def flattened(self) -> str:
        """Its words and those of all that it holds, as one line."""
        parts = [f"({self.label})"] if self.label else []
        for line in self.lines:
            parts += [line.text, *(item.flattened() for item in line.items)]
        return " ".join(filter(None, parts))


def outline_of(provisions: Iterable[Provision]) -> list[Block]:
    """The outermost blocks. A provision whose parent is not given becomes one of them."""
    blocks: dict[str, Block] = {}
    roots: list[Block] = []
    children: dict[tuple[str, int], list[Block]] = defaultdict(list)
    for provision in provisions:
        # The empty first line holds the children that come before any text.
        texts = ["", *provision.text.split("\n")] if provision.text else [""]
        lines = [Line(text, children[provision.key, number]) for number, text in enumerate(texts)]
        block = blocks[provision.key] = Block(lines, provision.label, provision)
        if provision.parent in blocks:
            parent = blocks[provision.parent]
            parent.lines[min(provision.after_line, len(parent.lines) - 1)].items.append(block)
        else:
            roots.append(block)
    return roots


def outline_of_text(text: str, label: str = "", depth: int = 0) -> Block:
    """Recovers the lists that are written out in plain text: "shall: (a) keep logs; (b) report faults"."""
    lines: list[Line] = []
    position = 0
    while depth < _DEEPEST_LIST and (lead_in := _LEAD_IN_END.search(text, position)):
        items, end = _items(text, lead_in.end(), depth)
        lines.append(Line(text[position : lead_in.start() + 1].strip(), items))
        position = max(end, lead_in.end())
    if rest := text[position:].strip():
        lines.append(Line(rest))
    return Block(lines, label)


def _items(text: str, start: int, depth: int) -> tuple[list[Block], int]:
    label = text[start + 1] if text[start] == "(" else ""
    is_roman = label == "i"
    start += len(label) + 2 if label else 1
    items: list[Block] = []
    end = len(text)
    for marker in _LABEL.finditer(text, start):
        if (marker["label"] or "") == _successor(label, is_roman):
            items.append(outline_of_text(text[start : marker.start()], label, depth + 1))
            label, start = marker["label"] or "", marker.end()
        elif marker["label"] in ("a", "1") and _LINE_END.search(
            text, max(start, marker.start() - 2000), marker.start()
        ):
            break  # the next list has begun
    if closing := _LINE_END.search(text, start):
        end = closing.start()
    items.append(outline_of_text(text[start:end], label, depth + 1))
    return items, end


def _successor(label: str, is_roman: bool) -> str | None:
    if is_roman:
        return dict(zip(_ROMANS, _ROMANS[1:], strict=False)).get(label)
    return str(int(label) + 1) if label.isdigit() else label and chr(ord(label) + 1)
