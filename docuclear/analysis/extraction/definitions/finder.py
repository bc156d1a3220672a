"""Finds the terms that an act defines, each with the full text of its definition."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from docuclear.analysis.extraction.records import Definition
from docuclear.analysis.extraction.text.outline import OutlineBlock, OutlineLine
from docuclear.analysis.extraction.text.sentences import contains_any

_QUOTED = (
    r"(?:‘[^‘\n]{1,120}?’(?!\w)|“[^“”\n]{1,120}”|«[^«»\n]{1,120}»|„[^„“”\n]{1,120}[“”]"
    r"|\"[^\"\n]{1,120}\"|'(?<!\w')[^\n]{1,120}?'(?!\w))"
)
_TERM = re.compile(_QUOTED)
_TERMS = rf"(?P<terms>{_QUOTED}(?:(?:,| and| or|, and|, or) {_QUOTED}){{0,8}})"
_VERB = (
    r"(?:(?:shall |also )?(?:means?|includes?)|(?:shall )?(?:has|have) (?:the (?:same |respective )?|its )meanings?"
    r"|(?:is|are) to be (?:read|construed|interpreted)|shall be construed|does not include|(?:is|are) defined)\b"
)
# Between a term and its verb: ", in relation to a child," or "(‘processing’)".
_SCOPE = r"(?: ?\([^()\n]{1,160}\))?(?:,? (?:in|of|for|as|when|where|except|with|means of)\b[^‘“;\n]{0,200}?)?,?"
_DEFINES = re.compile(rf"{_TERMS}{_SCOPE} ?(?:{_VERB}|(?<=[,’”])—$)")
_OPENS_WITH_TERM = re.compile(rf"(?:(?:the|an?) )?{_TERMS}")
_DEFINITIONS_HEADING = re.compile(r"d[eé]fini|begriffsbestimmung|begripsbepaling|interpretation", re.IGNORECASE)
_QUOTATION_MARK = re.compile("[‘“«„\"']")
_KEYWORDS = ("mean", "include", "construed", "interpreted", "to be read", "defined", "”—", ",—")


def definitions_in(outline: Iterable[OutlineBlock]) -> list[Definition]:
    return [definition for block in outline for definition in _read_block(block, False)]


def _read_block(block: OutlineBlock, in_glossary: bool) -> Iterator[Definition]:
    provision = block.provision
    if provision is None or provision.kind == "recital":
        return
    if provision.kind == "article":
        in_glossary = bool(_DEFINITIONS_HEADING.match(provision.heading or ""))
    for index, line in enumerate(block.lines):
        # In an article of definitions, a point that opens with a quoted term defines it in any language.
        opens_entry = in_glossary and index == 1 and provision.kind != "article"
        terms = _defined_in(line, opens_entry) if line.text else []
        for term, start, end in terms:
            is_entry = opens_entry or (index == 1 and start == 0)
            text = line.text[start:end].rstrip(";, ") if end else _full_text(block.lines, index, start, is_entry)
            yield Definition(term, provision.citation, text, provision.key)
        for item in line.items:
            yield from _read_block(item, in_glossary and not terms)


def _defined_in(line: OutlineLine, opens_entry: bool) -> list[tuple[str, int, int | None]]:
    """Each term that the line defines, where its definition starts, and where the next one cuts it off."""
    if not opens_entry and not (_QUOTATION_MARK.search(line.text) and contains_any(line.text, _KEYWORDS)):
        return []
    found = list(_DEFINES.finditer(line.text))
    if opens_entry and not (found and found[0].start() == 0) and (opening := _OPENS_WITH_TERM.match(line.text)):
        found = [opening]
    starts = [0, *(definition.start() for definition in found[1:])]
    return [
        (term[0][1:-1].strip(" ,"), start, end)
        for definition, start, end in zip(found, starts, [*starts[1:], None], strict=False)
        for term in _TERM.finditer(definition["terms"])
    ]


def _full_text(lines: list[OutlineLine], index: int, start: int, is_entry: bool) -> str:
    """The definition with its sub-points, and the words after them, up to the next definition."""
    parts = [lines[index].text[start:], *(item.flattened() for item in lines[index].items)]
    for previous, line in pairwise(lines[position] for position in range(index, len(lines))):
        continues = is_entry or (previous.items and line.text[:1].islower())
        if not continues or _OPENS_WITH_TERM.match(line.text):
            break
        parts += [line.text, *(item.flattened() for item in line.items)]
    return " ".join(parts).rstrip(";, ")
