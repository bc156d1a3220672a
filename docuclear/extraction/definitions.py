"""The terms that an act defines."""

import re
from collections.abc import Iterable, Iterator

from docuclear.document import Provision
from docuclear.extraction.outline import Block, Line, outline_of
from docuclear.extraction.records import Definition

_QUOTED = r"(?:‘[^‘\n]{1,120}?’(?!\w)|“[^“”\n]{1,120}”|«[^«»\n]{1,120}»|„[^„“”\n]{1,120}[“”]|\"[^\"\n]{1,120}\"|(?<!\w)'[^\n]{1,120}?'(?!\w))"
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


def definitions_in(provisions: Iterable[Provision]) -> list[Definition]:
    return [definition for block in outline_of(provisions) for definition in _read_block(block, False)]


def _read_block(block: Block, in_glossary: bool) -> Iterator[Definition]:
    provision = block.provision
    if provision is None or provision.kind == "recital":
        return
    if provision.kind == "article":
        in_glossary = bool(_DEFINITIONS_HEADING.match(provision.heading or ""))
    for index, line in enumerate(block.lines):
        # In an article of definitions, a point that opens with a quoted term defines it in any language.
        opens_entry = in_glossary and index == 1 and provision.kind != "article"
        terms = _defined_in(line, opens_entry)
        for term, start in terms:
            text = _full_text(block.lines[index:], start, is_entry=opens_entry or (index == 1 and start == 0))
            yield Definition(term, provision.citation, text, provision.key)
        for item in line.items:
            yield from _read_block(item, in_glossary and not terms)


def _defined_in(line: Line, opens_entry: bool) -> list[tuple[str, int]]:
    """Each term that the line defines, and where its definition starts."""
    if not _QUOTATION_MARK.search(line.text):
        return []
    found = list(_DEFINES.finditer(line.text))
    if opens_entry and not (found and found[0].start() == 0) and (opening := _OPENS_WITH_TERM.match(line.text)):
        found = [opening]
    return [
        (term[0][1:-1].strip(" ,"), 0 if definition is found[0] and len(found) == 1 else definition.start())
        for definition in found
        for term in _TERM.finditer(definition["terms"])
    ]


def _full_text(lines: list[Line], start: int, *, is_entry: bool) -> str:
    """The definition with its sub-points, and the words after them, up to the next definition."""
    parts = [lines[0].text[start:], *(item.flattened() for item in lines[0].items)]
    for previous, line in zip(lines, lines[1:], strict=False):
        continues = is_entry or (previous.items and line.text[:1].islower())
        if not continues or _OPENS_WITH_TERM.match(line.text):
            break
        parts += [line.text, *(item.flattened() for item in line.items)]
    return " ".join(parts).rstrip(";, ")
