"""Puts a parsed citation into our own form, and finds what it means from where it is written."""

from collections.abc import Iterator

from docuclear.document import GROUPINGS, Provision
from docuclear.extraction.citing import Item, Path, Step
from docuclear.extraction.lookup import CitationIndex

SUBDIVISIONS = frozenset({"subsection", "paragraph", "subparagraph", "point"})
_NAMES = {"division": "Section", "section": "section", "regulation": "regulation", "rule": "rule"}


def citation_of(path: Path, within: str = "") -> str:
    """The citation of `path`, inside the provision that `within` cites."""
    citation = within
    for step in path:
        labels = step.labels
        if step.kind not in SUBDIVISIONS:
            citation = f"{citation} {_NAMES.get(step.kind, step.kind.title())} {labels[0]}".strip()
            labels = labels[1:]
        elif not citation:
            first = f"({labels[0]})" if step.bracketed else labels[0]
            citation, labels = f"{step.kind} {first}", labels[1:]
        elif citation.startswith("Annex") and " point " not in citation:
            citation, labels = f"{citation} point {labels[0]}", labels[1:]
        elif citation.startswith("Schedule") and " paragraph " not in citation and " Article " not in citation:
            schedule = citation.partition(" Part ")[0]  # paragraphs are numbered through the parts
            citation, labels = f"{schedule} paragraph {labels[0]}", labels[1:]
        citation += "".join(f"({label})" for label in labels)
    return citation


def without_groupings(path: Path) -> Path:
    """ "Article 5 of Chapter II" is Article 5."""
    for position, step in enumerate(path):
        if step.kind in ("article", "section", "regulation"):
            return tuple(outer for outer in path[:position] if outer.kind not in GROUPINGS) + path[position:]
    return path


class Targets:
    """Resolves the citations that an act makes of itself."""

    def __init__(self, index: CitationIndex) -> None:
        self._index = index

    def find(self, item: Item, source: Provision, within: str | None = None) -> tuple[str, Provision | None]:
        """The citation and what it cites. Where nothing answers to it, the likeliest reading and None."""
        readings = [within] if within is not None else list(self._scopes(item.path[0], source)) or [""]
        citations = [citation_of(item.path, scope) for scope in readings]
        for citation in citations:
            for spelling in _spellings(citation):
                if found := self._index.find(spelling, item.subparagraph):
                    return found.citation, self._nearest_twin(found, item, source)
        return citations[0], None

    def holder(self, source: Provision, kind: str) -> Provision | None:
        """What "this Article" or "this Schedule" means."""
        lineage = self._lineage(source)
        if kind in SUBDIVISIONS:
            return None
        return next((holder for holder in lineage if holder.kind == kind and holder.label), None)

    def _scopes(self, step: Step, source: Provision) -> Iterator[str]:
        """The citations of the provisions in which `step` might lie, likeliest first."""
        lineage = self._lineage(source)
        if step.kind in GROUPINGS:
            # In a schedule, "Part 2" is the act's own unless the text adds "of this Schedule".
            above = [p.citation for p in lineage if p.label and p.kind in (*GROUPINGS, "annex") and p.kind != step.kind]
            yield from [*([] if step.kind == "part" and source.key.startswith("schedule") else above), ""]
            yield from (p.citation for p in lineage if p.kind == "schedule")
        elif step.kind not in SUBDIVISIONS:
            yield ""
            yield from (p.citation for p in lineage if p.kind == "schedule" and step.kind == "article")
        else:
            holders = [p for p in lineage if p.kind not in GROUPINGS or (p.unit and p.label)]
            units = [p.citation for p in holders if p.kind not in ("paragraph", "point")]
            if not step.bracketed or step.kind == "subsection":
                yield from units or [""]
            elif step.labels[0][0].isdigit():
                yield from (p.citation for p in reversed(holders) if p.kind != "schedule" and p.kind not in GROUPINGS)
            else:
                nearest = [p.citation for p in holders if p.kind != "schedule"]
                yield from nearest[1:2] + nearest[:1] + nearest[2:] if source.kind == "point" else nearest

    def _nearest_twin(self, found: Provision, item: Item, source: Provision) -> Provision:
        """Of two lists with the same labels, "point (a)" in one of them means that list."""
        if item.subparagraph or item.path[0].kind != "point" or found.parent != source.parent:
            return found
        return self._index.find(found.citation, source.after_line) or found

    def _lineage(self, provision: Provision) -> list[Provision]:
        lineage = [provision]
        while parent := self._index.parent(lineage[-1]):
            lineage.append(parent)
        return lineage


def _spellings(citation: str) -> Iterator[str]:
    yield citation
    if citation.startswith("Annex") and " point " in citation:
        annex, _, point = citation.partition(" point ")
        number, bracket, rest = point.partition("(")
        if "." in number:  # point 4.3 may be set out inside point 4
            yield f"{annex} point {number.partition('.')[0]}({number}){bracket}{rest}"
        yield f"{annex} Section {point}"
    elif citation.startswith("Annex"):
        yield citation.replace(" Section ", " point ").replace(" section ", " point ")
        yield citation.replace(" section ", " Section ")
