"""What a changed provision is about, in the act's own headings."""

from typing import NamedTuple

from docuclear.documents.document import Document, lineage


class Headings(NamedTuple):
    unit: str | None = None  # of the article, section or the like
    subject: str | None = None  # of the cross-heading or schedule that holds the unit; a chapter is too broad


def headings_by_key(document: Document) -> dict[str, Headings]:
    provisions = {provision.key: provision for provision in document.provisions}
    found = {}
    for provision in document.provisions:
        titled = [each for each in lineage(provision.key, provisions) if each.heading]
        unit = next((each.heading for each in titled if each.citation == provision.unit), None)
        # A schedule's own cross-headings, such as "Interpretation", say little without the schedule.
        groups = [each for each in titled if each.kind in ("schedule", "annex")]
        groups += (each for each in titled if each.kind == "division")
        found[provision.key] = Headings(unit, groups[0].heading if groups else None)
    return found
