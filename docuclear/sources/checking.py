"""One check of one source. It stops at the cheapest test that says "same", and archives what it cannot call so."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from msgspec.structs import replace

from docuclear.clock import now
from docuclear.decisions import log_decision
from docuclear.document import Document
from docuclear.errors import FetchError, InputError, UnreadableError, describe_error
from docuclear.fields import Schema
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.ledger.checks import Seen
from docuclear.ledger.rows import Failure, VersionRow
from docuclear.ledger.source import Source
from docuclear.sources.fetching import Fetched, Fetcher, read_file
from docuclear.sources.fingerprints import schema_hash, visible_hash
from docuclear.sources.plausibility import doubt_about
from docuclear.sources.trackers import Trackers, source_of
from docuclear.sources.versions import describe, document_of, read_next, reader_of, says_the_same

# A server can go on saying "not modified" about a file that was replaced by one with an older date.
_TRUST_VALIDATORS_FOR = timedelta(days=1)
# Reading is bound by the interpreter, so threads would only add up their memory.
_ONE_READ_AT_A_TIME = threading.Lock()
Outcome = Literal["unchanged", "changed", "new", "failed"]


@dataclass(frozen=True)
class Verdict:
    source: Source
    outcome: Outcome
    at: datetime
    seen: Seen | None
    failure: Failure | None = None


def check_source(home: Home, fetcher: Fetcher, trackers: Trackers, source: Source, seen: Seen | None) -> Verdict:
    """Never raises: whatever goes wrong is this source's failure alone."""
    try:
        # Held from fetch to record, or a slow check could record an old text after a quick one recorded the new.
        with home.lock(f"checks/{source.id}"):
            return _check(home, fetcher, source, trackers.schema(source.id), seen)
    except Exception as error:
        status = error.http_status if isinstance(error, FetchError) else None
        return Verdict(source, "failed", now(), seen, Failure("check", describe_error(error), 1, status))


def accept_held(home: Home, source_id: str) -> VersionRow:
    """Records the page that a check held back as the source's next version."""
    history = home.ledger.read().history(source_id)
    with home.lock(f"checks/{source_id}"):
        failed, known = history.failures.get("check"), _newest_known(home, source_id)
        if not failed or not failed.failure.held or (known and known.scraped_at >= failed.failed_at):
            raise InputError(f"{source_id} has no page on hold: `docuclear status` shows which sources have")
        digest = failed.failure.held
        schema, previous = Trackers(home).schema(source_id), document_of(home, known) if known else None
        document = read_next(home, source_id, schema, previous, home.archive.get(digest))
        log_decision(home, "accept", {"sourceId": source_id, "after": _number(known), "sha256": digest})
        return _record(home, history.source, known, document, digest, failed.failure.http_status, failed.failed_at)


def _check(home: Home, fetcher: Fetcher, source: Source, schema: Schema | None, seen: Seen | None) -> Verdict:
    known = _newest_known(home, source.id)
    is_edited = bool(known and schema and known.raw.schema_hash != schema_hash(schema))
    if seen and (known is None or is_edited or seen.basis != _basis(home, known)):
        seen = None
    fetched, at = _fetch(home, fetcher, source_of(source.id, schema) if schema else source, seen), now()
    if fetched.body is None:
        return Verdict(source, "unchanged", at, seen)

    digest = sha256(fetched.body)
    # A tracker may select what no reader sees: an attribute, or a script's data.
    visible = seen.visible_hash if seen and seen.sha256 == digest else None if schema else visible_hash(fetched.body)
    effects = seen.unapplied_effects if seen else None
    marks = Seen(
        _basis(home, known) if known else "", at, digest, visible, fetched.etag, fetched.last_modified, effects
    )
    looks_the_same = seen and (seen.sha256 == digest or (visible and seen.visible_hash == visible))
    if looks_the_same or (known and known.raw.sha256 == digest and not is_edited):
        return Verdict(source, "unchanged", at, marks)

    with _ONE_READ_AT_A_TIME:
        previous = document_of(home, known) if known else None
        try:
            document = read_next(home, source.id, schema, previous, fetched.body)
        except UnreadableError as error:
            fault = f"the page does not fit trackers/{source.id}.yaml" if schema else "what was fetched cannot be read"
            raise FetchError(f"{fault}: {error}", fetched.http_status) from error
        marks = replace(marks, unapplied_effects=document.unapplied_effects)
        if says_the_same(previous, document):
            return Verdict(source, "unchanged", at, marks)
    home.archive.put(fetched.body)
    if doubt := doubt_about(previous, document):
        error_text = f"held: {doubt}. If that is right, run `docuclear accept {source.id}`"
        return Verdict(source, "failed", at, seen, Failure("check", error_text, 1, fetched.http_status, held=digest))
    row = _record(home, source, known, document, digest, fetched.http_status, at)
    return Verdict(source, _outcome(previous, document), at, replace(marks, basis=_basis(home, row)))


def _outcome(previous: Document | None, document: Document) -> Outcome:
    """An edit to a tracker's file is a version, and by itself no change."""
    if previous is None:
        return "new"
    before_edit = document.reading and document.reading.before_edit
    is_same = previous.reading and before_edit and before_edit.records == previous.reading.records
    return "unchanged" if is_same else "changed"


def _fetch(home: Home, fetcher: Fetcher, source: Source, seen: Seen | None) -> Fetched:
    if path := source.local_path(home.root):
        return read_file(path, home.settings)
    if seen and now() - seen.downloaded_at < _TRUST_VALIDATORS_FOR:
        return fetcher.fetch(source.url, seen.etag, seen.last_modified)
    return fetcher.fetch(source.url)


def _record(
    home: Home,
    source: Source,
    known: VersionRow | None,
    document: Document,
    digest: str,
    http_status: int | None,
    at: datetime,
) -> VersionRow:
    raw = describe(home, source.id, document, _number(known) + 1, digest, http_status)
    row = VersionRow(source_of(source.id, document.schema) if document.schema else source, at, "pending", raw)
    home.sightings.add(row)
    return row


def _newest_known(home: Home, source_id: str) -> VersionRow | None:
    # Sightings first: one is deleted only after the ledger holds it.
    rows = home.sightings.waiting(source_id) + home.ledger.read_settled().history(source_id).in_order
    return max(rows, key=_number, default=None)


def _number(row: VersionRow | None) -> int:
    return row.raw.version if row else 0


def _basis(home: Home, row: VersionRow) -> str:
    return f"{row.raw.version} {row.raw.sha256} {reader_of(home, row.source.id)}"
