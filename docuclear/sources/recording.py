"""Recording a source's next version: one that a check has found, or one that was held and a person accepts."""

from datetime import datetime

from msgspec.structs import replace

from docuclear.decisions import log_decision
from docuclear.document import Document
from docuclear.errors import InputError
from docuclear.home import Home
from docuclear.ledger.rows import VersionRow
from docuclear.ledger.source import Source
from docuclear.sources.trackers import FieldTrackers, source_of
from docuclear.sources.versions import describe, document_of, read_next


def newest_known(home: Home, source_id: str) -> VersionRow | None:
    # Sightings first: one is deleted only after the ledger holds it.
    rows = home.sightings.waiting(source_id) + home.ledger.read_settled().history(source_id).in_order
    return max(rows, key=_number, default=None)


def record_sighting(
    home: Home,
    source: Source,
    known: VersionRow | None,
    document: Document,
    digest: str,
    at: datetime,
    http_status: int | None,
    address: str | None = None,
) -> VersionRow:
    """The caller holds the source's check lock."""
    source = source_of(source.id, document.schema) if document.schema else source
    raw = describe(home, source.id, document, _number(known) + 1, digest, http_status)
    row = VersionRow(
        source, at, "pending", replace(raw, fetched_from=None if address in (source.address, source.url) else address)
    )
    home.sightings.add(row)
    return row


def accept_held(home: Home, source_id: str) -> VersionRow:
    history = home.ledger.read().history(source_id)
    history.require_watched()
    with home.lock(f"checks/{source_id}"):
        failed, known = history.failures.get("check"), newest_known(home, source_id)
        if not failed or not failed.failure.held or (known and known.scraped_at >= failed.failed_at):
            raise InputError(f"{source_id} has no page on hold: `docuclear status` shows which sources have")
        digest = failed.failure.held
        schema, previous = FieldTrackers(home).schema(source_id), document_of(home, known) if known else None
        document = read_next(home, source_id, schema, previous, home.archive.get(digest))
        log_decision(home, "accept", {"sourceId": source_id, "after": _number(known), "sha256": digest})
        return record_sighting(
            home, failed.source, known, document, digest, failed.failed_at, failed.failure.http_status
        )


def _number(row: VersionRow | None) -> int:
    return row.raw.version if row else 0
