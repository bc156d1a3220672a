"""Puts a parsed citation into our own form, and finds what it means from where it is written."""

import re
from collections.abc import Iterator
from itertools import chain

from docuclear.analysis.extraction.citing import CitationItem, CitationLevel, Path, rank
from docuclear.analysis.extraction.lookup import CitationIndex
from docuclear.documents.document import ENACTING_UNITS, GROUPINGS, Provision

SUBDIVISIONS = frozenset({"subsection", "paragraph", "subparagraph", "point"})
_NAMES = {"division": "Section", "section": "section", "regulation": "regulation", "rule": "rule"}


def citation_of(path: Path, within: str = "", *, by_part: bool = False) -> str:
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
            first = f"({labels[0]})" if labels[0].islower() and labels[0].isalpha() else labels[0]
            citation, labels = f"{citation} point {first}", labels[1:]
        elif citation.startswith("Schedule") and " paragraph " not in citation and " Article " not in citation:
            # Paragraphs usually run on through a schedule's Parts, and are then cited without them.
            schedule = citation if by_part else citation.partition(" Part ")[0]
            citation, labels = f"{schedule} paragraph {labels[0]}", labels[1:]
        citation += "".join(f"({label})" for label in labels)
    return citation


def without_groupings(path: Path) -> Path:
    """Article 5 of Chapter II is simply Article 5."""
    for position, step in enumerate(path):
        if step.kind in ENACTING_UNITS:
            return tuple(outer for outer in path[:position] if outer.kind not in GROUPINGS) + path[position:]
    return path


class Targets:
    """Resolves the citations that an act makes of itself."""

    def __init__(self, index: CitationIndex) -> None:
        self._index = index

    def find(self, item: CitationItem, source: Provision, within: str | None = None) -> tuple[str, Provision | None]:
        """The citation and what it cites. Where nothing answers to it, the likeliest reading and None."""
        likeliest = ""
        for scope in [within] if within is not None else self._scopes(item.path[0], source):
            citation = citation_of(item.path, scope)
            likeliest = likeliest or citation
            by_part = [citation_of(item.path, scope, by_part=True)] if citation.startswith("Schedule") else []
            for spelling in chain(by_part, spellings(citation)):
                if found := self._index.find(spelling, item.subparagraph):
                    return found.citation, self._nearest_twin(found, item, source)
        return likeliest or citation_of(item.path), None

    def holder(self, source: Provision, kind: str) -> Provision | None:
        """What "this Article" or "this Schedule" means."""
        lineage = self._lineage(source)
        if kind in SUBDIVISIONS:
            return None
        return next(
            (holder for holder in lineage if holder.kind == kind and (holder.label or kind not in GROUPINGS)), None
        )

    def _scopes(self, step: CitationLevel, source: Provision) -> Iterator[str]:
        """The citations of the provisions in which `step` might lie, likeliest first."""
        lineage = self._lineage(source)
        if step.kind in GROUPINGS:
            # In a schedule, "Part 2" is the act's own unless the text adds "of this Schedule".
            holders = [p for p in lineage if p.kind == "annex" or (p.label and p.kind in GROUPINGS)]
            above = [p.citation for p in holders if rank(p.kind) < rank(step.kind)]
            yield from [*([] if step.kind == "part" and source.key.startswith("schedule") else above), ""]
            yield from (p.citation for p in lineage if p.kind == "schedule")
        elif step.kind not in SUBDIVISIONS:
            yield ""
            yield from (
                p.citation for p in lineage if p.key.startswith("schedule") and step.kind == "article"
            )  # a treaty
        else:
            holders = [p for p in lineage if p.kind not in GROUPINGS or (p.unit and p.label)]
            units = [p.citation for p in holders if p.kind not in ("paragraph", "point")]
            if step.kind == "subsection":
                yield from (p.citation for p in holders if p.kind == "section")
            elif not step.bracketed:
                part = [source.citation.partition(" paragraph ")[0]] if source.key.startswith("schedule") else []
                yield from [*part, *units] or [""]
            elif step.labels[0][0].isdigit():
                yield from (p.citation for p in reversed(holders) if p.kind != "schedule" and p.kind not in GROUPINGS)
            else:
                nearest = [p.citation for p in holders if p.kind != "schedule"]
                yield from nearest[1:2] + nearest[:1] + nearest[2:] if source.kind == "point" else nearest

    def _nearest_twin(self, found: Provision, item: CitationItem, source: Provision) -> Provision:
        """Of two lists with the same labels, "point (a)" in one of them means that list."""
        if item.subparagraph or item.path[0].kind != "point" or found.parent != source.parent:
            return found
        return self._index.find(found.citation, source.after_line) or found

    def _lineage(self, provision: Provision) -> list[Provision]:
        lineage = [provision]
        while parent := self._index.parent(lineage[-1]):
            lineage.append(parent)
        return lineage


def spellings(citation: str) -> Iterator[str]:
    yield citation
    # "Article 113(3), point (a)" may count paragraphs that carry no number.
    if counted := re.fullmatch(r"(Article \w+)\(\d\)(\([a-z].*)", citation):
        yield counted[1] + counted[2]
    if citation.startswith("Annex") and " point " in citation:
        annex, _, point = citation.partition(" point ")
        yield f"{annex} Section {point}"
    elif citation.startswith("Annex"):
        yield citation.replace(" Section ", " point ").replace(" section ", " point ")
        yield citation.replace(" section ", " Section ")
