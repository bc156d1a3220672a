"""References between sources. They are resolved at promotion, when every source's version is settled.

They are archived in a part for each list of members, so that versions share the parts that did not move.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from docuclear.analysis.extraction.records import Reference
from docuclear.analysis.extraction.references.linker import Linker, ResolvedReference, WatchedAct, names_cited, names_of
from docuclear.base.errors import StoreError
from docuclear.documents.document import Document
from docuclear.home.archive import Archive
from docuclear.law.graph.versions import GraphVersion, Member, ReferenceCounts, in_lists


class _References(Struct):
    """Of an `Extraction`, whose other parts need not be decoded."""

    references: tuple[Reference, ...]


class _Summary(Struct, frozen=True):
    counts: ReferenceCounts
    acts_cited: tuple[str, ...]  # whether or not they are watched


class LinkPart(_Summary, frozen=True):
    links: tuple[ResolvedReference, ...]


def link_members(
    archive: Archive, members: Sequence[Member], previous: GraphVersion | None
) -> tuple[tuple[str, ...], ReferenceCounts]:
    """Gives the archived parts. One is resolved again only if its members moved, or an act that they cite did."""
    linker, parts, counts = linker_of(archive, members), [], ReferenceCounts(0, 0, 0)
    known = dict(zip(in_lists(previous.members), previous.link_parts, strict=False)) if previous else {}
    lists = in_lists(members)
    moved = _members_of(known.keys() - set(lists)) ^ _members_of(set(lists) - known.keys())
    moved_acts = {name for member in moved for name in names_of(_tracked(member))}
    for listed in lists:
        ref, summary = known.get(listed, ""), None
        with suppress(StoreError):
            summary = archive.get_record(ref, _Summary) if ref else None
        if summary is None or not moved_acts.isdisjoint(summary.acts_cited):
            ref = archive.put_record(summary := link_part(archive, linker, listed))
        parts.append(ref)
        counts += summary.counts
    return tuple(parts), counts


def linker_of(archive: Archive, members: Sequence[Member]) -> Linker:
    documents = {member.source.id: member.document for member in members}
    return Linker(map(_tracked, members), lambda source_id: archive.get_record(documents[source_id], Document))


def link_part(archive: Archive, linker: Linker, listed: Iterable[Member]) -> LinkPart:
    links: list[ResolvedReference] = []
    counts, cited = ReferenceCounts(0, 0, 0), set[str]()
    for member in listed:
        references = references_of(archive, member)
        links += (found := list(linker.links(member.source.id, references)))
        within = sum(reference.target is not None for reference in references)
        counts += ReferenceCounts(within, len(found), len(unresolved_among(references, found)))
        cited.update(*map(names_cited, references))
    return LinkPart(counts, tuple(sorted(cited)), tuple(links))


def references_of(archive: Archive, member: Member) -> tuple[Reference, ...]:
    return archive.get_record(member.extraction, _References).references


def all_links(archive: Archive, version: GraphVersion) -> list[ResolvedReference]:
    if version.links:
        return archive.get_record(version.links, list[ResolvedReference])
    return [link for ref in version.link_parts for link in archive.get_record(ref, LinkPart).links]


def unresolved_among(references: Iterable[Reference], links: Iterable[ResolvedReference]) -> list[Reference]:
    linked = {link.reference for link in links}
    return [reference for reference in references if reference.target is None and reference not in linked]


def _tracked(member: Member) -> WatchedAct:
    return WatchedAct(member.source.id, member.title, member.identifier)


def _members_of(lists: Iterable[tuple[Member, ...]]) -> set[Member]:
    return {member for listed in lists for member in listed}
