"""One check of one source. It stops at the cheapest test that says "same", and archives what it cannot call so."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Literal

from msgspec.structs import replace

from docuclear.clock import now
from docuclear.document import Document
from docuclear.errors import FetchError, StoreError, UnreadableError, describe_error
from docuclear.fields import Schema
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.ledger.checks import Seen
from docuclear.ledger.rows import Failure, VersionRow
from docuclear.ledger.source import Source
from docuclear.reading.formats import read_document
from docuclear.settings import SourceSettings
from docuclear.sources.discovery import Discoveries
from docuclear.sources.fetching import Fetched, Fetcher, read_file
from docuclear.sources.fingerprints import schema_hash, visible_hash
from docuclear.sources.following import Followed, doubt_about_answer, fetch_newest
from docuclear.sources.plausibility import doubt_about
from docuclear.sources.recording import newest_known, record_sighting
from docuclear.sources.trackers import FieldTrackers, source_of
from docuclear.sources.versions import document_of, read_next, reader_of, says_the_same
from docuclear.workers import Workers

# A server can go on saying "not modified" about a file that was replaced by one with an older date.
_TRUST_VALIDATORS_FOR = timedelta(days=1)
# Reading is bound by the interpreter, so threads would only add up their memory.
_ONE_READ_AT_A_TIME = threading.Lock()
_READS_WORTH_WORKERS = 40
Outcome = Literal["unchanged", "changed", "new", "failed"]


@dataclass(frozen=True)
class Verdict:
    source: Source
    outcome: Outcome
    at: datetime
    seen: Seen | None
    failure: Failure | None = None


class Checker:
    """One round's checks. Safe to share between threads."""

    def __init__(self, home: Home, fetcher: Fetcher, workers: Workers | None = None) -> None:
        self._home, self._fetcher, self._workers = home, fetcher, workers
        self._reads = count(1)
        self.trackers, self._discoveries = FieldTrackers(home), Discoveries(home)

    def check(self, source: Source, seen: Seen | None) -> Verdict | None:
        """Never raises: whatever goes wrong is this source's failure alone. None if it is no longer watched."""
        try:
            # Held from fetch to record, or a slow check could record an old text after a quick one recorded the new.
            with self._home.lock(f"checks/{source.id}"):
                history = self._home.ledger.read_settled().history(source.id)  # a round can take hours
                source = history.source
                return self._check(source, self.trackers.schema(source.id), seen) if history.is_watched else None
        except FetchError as error:
            failure = Failure("check", describe_error(error), 1, error.http_status, error.blocked, error.not_before)
        except BaseException as error:  # a panic in a Rust reader is no Exception, and this thread hears no Ctrl+C
            failure = Failure("check", describe_error(error), 1)
        return Verdict(source, "failed", now(), seen, failure)

    def _check(self, source: Source, schema: Schema | None, seen: Seen | None) -> Verdict:
        home, settings = self._home, self._discoveries.settings(source.id)
        known = newest_known(home, source.id)
        if known and known.raw.schema_version and not (schema or settings.discover):
            raise StoreError(
                "it was a listing or a tracker, and nothing says so now: put back docuclear.toml, or run `doctor`"
            )
        is_edited = bool(known and schema and known.raw.schema_hash != schema_hash(schema))
        if seen and (known is None or is_edited or seen.basis != _basis(home, known, settings)):
            seen = None
        fetched, address, warning = self._fetch(source, schema, settings, known, seen)
        at = now()
        if fetched.body is None:
            return Verdict(source, "unchanged", at, replace(seen, warning=warning) if seen else None)

        digest = sha256(fetched.body)
        is_seen = bool(seen and seen.sha256 == digest)
        # A tracker or a listing may turn on what no reader sees: an attribute, or a script's data.
        by_attributes = schema or settings.discover or source.type == "enforcement-notice"
        visible = seen.visible_hash if seen and is_seen else None if by_attributes else visible_hash(fetched.body)
        validators, effects = (fetched.etag, fetched.last_modified), seen.unapplied_effects if seen else None
        basis = _basis(home, known, settings) if known else ""
        marks = Seen(basis, at, digest, visible, *validators, effects, address, warning)
        is_recorded = known and known.raw.sha256 == digest and not (is_edited or settings.discover)
        if is_seen or is_recorded or (seen and visible and seen.visible_hash == visible):
            return Verdict(source, "unchanged", at, marks)

        read_apart = None if schema or settings.discover else self._read_apart(source, fetched.body)
        with _ONE_READ_AT_A_TIME:
            previous = document_of(home, known) if known else None
            document = read_apart or self._read(source, schema, settings, previous, fetched)
            marks = replace(marks, unapplied_effects=document.unapplied_effects)
            is_same = says_the_same(previous, document)
        if not is_same:
            home.archive.put(fetched.body)
            if doubt := doubt_about(previous, document) or doubt_about_answer(source.url, previous, document):
                error = f"held: {doubt}. If that is right, run `docuclear accept {source.id}`"
                return Verdict(source, "failed", at, seen, Failure("check", error, 1, fetched.http_status, held=digest))
        self._discoveries.add_notices(source, document, fetched.url or address)
        if is_same:
            return Verdict(source, "unchanged", at, marks)
        row = record_sighting(home, source, known, document, digest, at, fetched.http_status, address)
        return Verdict(source, _outcome(previous, document), at, replace(marks, basis=_basis(home, row, settings)))

    def _fetch(
        self,
        source: Source,
        schema: Schema | None,
        settings: SourceSettings,
        known: VersionRow | None,
        seen: Seen | None,
    ) -> Followed:
        target = source_of(source.id, schema) if schema else source
        if path := target.local_path(self._home.root):
            return Followed(read_file(path, self._home.settings), target.url)

        def get(address: str, headers: dict[str, str] | None) -> Fetched:
            trusted = seen and seen.address == address and now() - seen.downloaded_at < _TRUST_VALIDATORS_FOR
            validators = (seen.etag, seen.last_modified) if seen and trusted else (None, None)
            found_on = self._discoveries.page_that_named(target)
            return self._fetcher.fetch(address, *validators, headers=headers, found_on=found_on)

        if schema or settings.discover:  # its selectors or links are those of the very page that was named
            return Followed(get(target.url, None), target.url)
        return fetch_newest(self._fetcher, get, source.url, known, pinned=settings.pinned)

    def _read_apart(self, source: Source, data: bytes) -> Document | None:
        """On another core, once the round has proved long. A page that fails there is read here, to say why."""
        if self._workers and self._workers.count and next(self._reads) > _READS_WORTH_WORKERS:
            with suppress(Exception):
                return self._workers.submit(read_document, data, self._home.settings.selectors(source.id)).result()
        return None

    def _read(
        self,
        source: Source,
        schema: Schema | None,
        settings: SourceSettings,
        previous: Document | None,
        fetched: Fetched,
    ) -> Document:
        try:
            if settings.discover:
                return self._discoveries.read_listing(source, previous, fetched.body or b"", fetched.url or source.url)
            return read_next(self._home, source.id, schema, previous, fetched.body or b"")
        except UnreadableError as error:
            fault = f"the page does not fit trackers/{source.id}.yaml" if schema else "what was fetched cannot be read"
            raise FetchError(f"{fault}: {error}", fetched.http_status) from error


def _outcome(previous: Document | None, document: Document) -> Outcome:
    """An edit to a tracker's file is a version, and by itself no change."""
    if previous is None:
        return "new"
    before_edit = document.reading and document.reading.before_edit
    is_same = previous.reading and before_edit and before_edit.records == previous.reading.records
    return "unchanged" if is_same else "changed"


def _basis(home: Home, row: VersionRow, settings: SourceSettings) -> str:
    return f"{row.raw.version} {row.raw.sha256} {reader_of(home, row.source.id)} {settings.match}"
