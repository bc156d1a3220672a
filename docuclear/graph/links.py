"""References between sources. They are resolved at promotion, when every source's version is settled."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from docuclear.document import Document
from docuclear.extraction.linking import Link, Linker, Tracked
from docuclear.extraction.records import Reference
from docuclear.graph.versions import Member, ReferenceCounts
from docuclear.ledger.archive import Archive


class _References(Struct):
    """Of an `Extraction`, whose other parts need not be decoded."""

    references: tuple[Reference, ...]


def link_members(archive: Archive, members: Sequence[Member]) -> tuple[list[Link], ReferenceCounts]:
    documents = {member.source.id: member.document for member in members}
    tracked = (Tracked(member.source.id, member.title, member.identifier) for member in members)
    linker = Linker(tracked, lambda source_id: archive.get_record(documents[source_id], Document))
    links: list[Link] = []
    within = unresolved = 0
    for member in members:
        references = archive.get_record(member.extraction, _References).references
        found = list(linker.links(member.source.id, references))
        links += found
        within += sum(reference.target is not None for reference in references)
        unresolved += len(unresolved_among(references, found))
    return links, ReferenceCounts(within, len(links), unresolved)


def unresolved_among(references: Iterable[Reference], links: Iterable[Link]) -> list[Reference]:
    linked = {link.reference for link in links}
    return [reference for reference in references if reference.target is None and reference not in linked]
