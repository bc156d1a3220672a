"""One check of one source. It stops at the cheapest test that says "same", and archives what it cannot call so."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from docuclear.base.clock import now
from docuclear.base.errors import FetchError, StoreError, UnreadableError, describe_error
from docuclear.base.hashing import sha256
from docuclear.base.workers import Workers
from docuclear.documents.document import Document
from docuclear.documents.fields import TrackerSchema
from docuclear.documents.reading.formats import read_document
from docuclear.home.check_cache import LastCheck, Paging
from docuclear.home.folder import Home
from docuclear.home.ledger.rows import SourceFailure, VersionRow
from docuclear.home.ledger.source import Source
from docuclear.sources.discovery import Discoveries
from docuclear.sources.fetching import Fetched, Fetcher, read_file
from docuclear.sources.following import NewestText, doubt_about_answer, fetch_newest
from docuclear.sources.paging import is_due_deep_reading
from docuclear.sources.plausibility import doubt_about, hold_notice
from docuclear.sources.recording import newest_known, record_sighting
from docuclear.sources.shortcuts import Terms, served_from, validators_for
from docuclear.sources.trackers.registry import FieldTrackers, source_of
from docuclear.sources.versions import document_of, read_next, says_the_same

if TYPE_CHECKING:
    from docuclear.sources.listing_reader import Listed

# Reading is bound by the interpreter, so threads would only add up their memory.
_ONE_READ_AT_A_TIME = threading.Lock()
_READS_WORTH_WORKERS = 40
Outcome = Literal["unchanged", "changed", "new", "failed"]


@dataclass(frozen=True)
class Verdict:
    source: Source
    outcome: Outcome
    at: datetime
    seen: LastCheck | None
    failure: SourceFailure | None = None


class Checker:
    """One round's checks. Safe to share between threads."""

    def __init__(self, home: Home, fetcher: Fetcher, workers: Workers | None = None) -> None:
        self._home, self._fetcher, self._workers = home, fetcher, workers
        self._reads = count(1)
        self.trackers, self._discoveries = FieldTrackers(home), Discoveries(home)

    def check(self, source: Source, seen: LastCheck | None) -> Verdict | None:
        """Never raises: whatever goes wrong is this source's failure alone. None if it is no longer watched."""
        try:
            # Held from fetch to record, or a slow check could record an old text after a quick one recorded the new.
            with self._home.lock(f"checks/{source.id}"):
                history = self._home.ledger.read_settled().history(source.id)  # a round can take hours
                source = history.source
                return self._check(source, self.trackers.schema(source.id), seen) if history.is_watched else None
        except FetchError as error:
            failure = SourceFailure(
                "check", describe_error(error), 1, error.http_status, error.blocked, error.not_before
            )
        except BaseException as error:  # a panic in a Rust reader is no Exception, and this thread hears no Ctrl+C
            failure = SourceFailure("check", describe_error(error), 1)
        return Verdict(source, "failed", now(), seen, failure)

    def _check(self, source: Source, schema: TrackerSchema | None, seen: LastCheck | None) -> Verdict:
        terms = Terms(source, self._discoveries.settings(source.id), schema)
        known = newest_known(self._home, source.id)
        if known and known.raw.schema_version and not (schema or terms.settings.discover):
            raise StoreError(
                "it was a listing or a tracker, and nothing says so now: put back docuclear.toml, or run `doctor`"
            )
        if seen and not (known and seen.basis == terms.basis(known)):
            seen = None
        # Its first page cannot speak for the others.
        trusted = None if seen and seen.paging and is_due_deep_reading(seen.paging) else seen
        fetched, address, warning = self._fetch(terms, known, trusted)
        at, warning = now(), seen.warning if seen and seen.paging else warning
        if fetched.body is None:
            return Verdict(source, "unchanged", at, replace(seen, warning=warning) if seen else None)

        digest = sha256(fetched.body)
        marks = LastCheck(
            basis=terms.basis(known) if known else "",
            downloaded_at=at,
            sha256=digest,
            visible_hash=seen.visible_hash if seen and seen.sha256 == digest else terms.input_hash(fetched.body),
            etag=fetched.etag,
            last_modified=fetched.last_modified,
            unapplied_effects=seen.unapplied_effects if seen else None,
            address=address,
            warning=warning,
            served_from=served_from(fetched),
            paging=seen.paging if seen else None,
        )
        if trusted and terms.reads_alike(trusted, marks):
            return Verdict(source, "unchanged", at, marks)
        return self._read_in_full(terms, known, fetched, seen, marks)

    def _read_in_full(
        self, terms: Terms, known: VersionRow | None, fetched: Fetched, seen: LastCheck | None, marks: LastCheck
    ) -> Verdict:
        home, source, data, at = self._home, terms.source, fetched.body or b"", marks.downloaded_at
        with _ONE_READ_AT_A_TIME:
            previous = document_of(home, known) if known else None
        try:
            if terms.settings.discover:
                document, paging, warning = self._read_listing(terms, known, previous, fetched, marks.paging)
                marks = replace(marks, paging=paging, warning=warning)
            else:
                document = self._read(terms, previous, terms.to_read(data))
        except UnreadableError as error:
            tracker = f"trackers/{source.id}.yaml"
            fault = f"the page does not fit {tracker}" if terms.schema else "what was fetched cannot be read"
            raise FetchError(f"{fault}: {error}", fetched.http_status) from error
        marks = replace(marks, unapplied_effects=document.unapplied_effects)
        # The very bytes that are recorded are no amendment, even if OCR makes something else of them today.
        is_recorded = known and known.raw.sha256 == marks.sha256 and not document.reading
        with _ONE_READ_AT_A_TIME:
            is_same = is_recorded or says_the_same(previous, document)
        if not is_same:
            home.archive.put(data)
            if doubt := doubt_about(previous, document) or doubt_about_answer(source.address, previous, document):
                notice = hold_notice(source.id, doubt, previous, document)
                return Verdict(
                    source,
                    "failed",
                    at,
                    seen,
                    SourceFailure("check", notice, 1, fetched.http_status, held=marks.sha256),
                )
        self._discoveries.add_notices(source, document, fetched.url or source.address)
        if is_same:
            return Verdict(source, "unchanged", at, marks)
        row = record_sighting(home, source, known, document, marks.sha256, at, fetched.http_status, marks.address)
        return Verdict(source, _outcome(previous, document), at, replace(marks, basis=terms.basis(row)))

    def _fetch(self, terms: Terms, known: VersionRow | None, seen: LastCheck | None) -> NewestText:
        target = source_of(terms.source.id, terms.schema) if terms.schema else terms.source
        if path := target.local_path(self._home.root):
            return NewestText(read_file(path, self._home.settings), target.address)

        def get(address: str, headers: dict[str, str] | None) -> Fetched:
            fetch = partial(self._fetcher.fetch, headers=headers, found_on=self._discoveries.page_that_named(target))
            fetched = fetch(address, *validators_for(address, seen))
            # After a new redirect, "not modified" is said of another file.
            is_of_another = fetched.body is None and not (seen and seen.served_from == served_from(fetched))
            return fetch(address) if is_of_another else fetched

        if terms.schema or terms.settings.discover:  # its selectors or links are those of the very page that was named
            return NewestText(get(target.address, None), target.address)
        return fetch_newest(self._fetcher, get, target.address, known, pinned=terms.settings.pinned)

    def _read(self, terms: Terms, previous: Document | None, data: bytes) -> Document:
        if not terms.schema and (document := self._read_apart(terms.source, data)):
            return document
        with _ONE_READ_AT_A_TIME:
            return read_next(self._home, terms.source.id, terms.schema, previous, data)

    def _read_apart(self, source: Source, data: bytes) -> Document | None:
        """On another core, once the round has proved long. A page that fails there is read here, to say why."""
        if self._workers and self._workers.count and next(self._reads) > _READS_WORTH_WORKERS:
            with suppress(Exception):
                return self._workers.submit(read_document, data, self._home.settings.selectors(source.id)).result()
        return None

    def _read_listing(
        self, terms: Terms, known: VersionRow | None, previous: Document | None, first: Fetched, before: Paging | None
    ) -> "Listed":
        from docuclear.sources.listing_reader import ListingReader

        fetch = partial(self._fetcher.fetch, found_on=first.url)
        recorded = self._home.archive.get(known.raw.sha256) if known and not before else b""
        reader = ListingReader(self._discoveries, terms, fetch, _ONE_READ_AT_A_TIME)
        return reader.read(first, previous, recorded, before)


def _outcome(previous: Document | None, document: Document) -> Outcome:
    """An edit to a tracker's file is a version, and by itself no change."""
    if previous is None:
        return "new"
    before_edit = document.reading and document.reading.before_edit
    is_same = previous.reading and before_edit and before_edit.records == previous.reading.records
    return "unchanged" if is_same else "changed"
