"""The wording of a source or of one provision, today or on a past date."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field

from docuclear.documents.document import Document, Provision
from docuclear.documents.fields import Records
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.law.timeline.dating import By
from docuclear.operations.pipeline.point_in_time import cited_in, edition_on

_LATEST = "9999-01-01"


class SourceText(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    title: str
    format: str
    effective_on: str | None
    amended_by: tuple[str, ...]
    unapplied_effects: int | None
    version: int
    sha256: str


class OutgoingReference(Struct, frozen=True):
    source_id: str
    citation: str
    text: str
    target_source_id: str | None  # None if it is unresolved
    target: str
    act: str | None


class CurrentText(SourceText, frozen=True):
    provisions: list[Provision]
    references: list[OutgoingReference]
    unresolved_references: int


class PastText(SourceText, frozen=True):
    seen_at: datetime
    provisions: list[Provision]


class TrackerValues(SourceText, frozen=True):
    seen_at: datetime
    records: Records


def get_text(
    home: Home, source_id: str, citation: str | None = None, *, as_of: str | None = None, by: By = "observed"
) -> CurrentText | PastText | TrackerValues:
    """A source's provisions, or the cited one with its parts. A field tracker has records in their place.

    Today's text comes from the graph, with its references. A past text comes from the archive.
    """
    history = home.ledger.read().sources.get(source_id)
    is_tracker = history and history.newest and history.newest.raw.schema_version
    if not (as_of or is_tracker):
        return _current_text(home, source_id, citation)
    row, document = edition_on(home, source_id, as_of or _LATEST, by)
    provisions, records = cited_in(row, document, citation)
    heading = _heading(source_id, document, row.raw.version, row.raw.sha256)
    if document.reading:
        return TrackerValues(**heading, seen_at=row.scraped_at, records=records)
    return PastText(**heading, seen_at=row.scraped_at, provisions=provisions)


def _current_text(home: Home, source_id: str, citation: str | None) -> CurrentText:
    from docuclear.law.graph.reader import Graph  # it imports SurrealDB and polars

    graph = Graph(home.root)
    provisions = msgspec.convert(graph.provisions(source_id, citation).to_dicts(), list[Provision])
    references = [OutgoingReference(**row) for row in graph.references_from(source_id, citation).to_dicts()]
    member = GraphVersions(home.graph_folder).get(graph.version).member(source_id)
    document = home.archive.get_record(member.document, Document)
    return CurrentText(
        **_heading(source_id, document, member.version, member.sha256),
        provisions=provisions,
        references=references,
        unresolved_references=sum(reference.target_source_id is None for reference in references),
    )


def _heading(source_id: str, document: Document, version: int, sha256: str) -> dict[str, Any]:
    """The fields of `SourceText`."""
    names = "title", "format", "effective_on", "amended_by", "unapplied_effects"
    return {name: getattr(document, name) for name in names} | {
        "source_id": source_id,
        "version": version,
        "sha256": sha256,
    }
