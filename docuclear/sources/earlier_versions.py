"""Loads an act's earlier versions from its publisher."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from typing import NamedTuple

import httpx

from docuclear.base.clock import to_moment
from docuclear.base.errors import FetchError, InputError
from docuclear.documents.reading.formats import read_document
from docuclear.home.folder import Home
from docuclear.home.ledger.rows import VersionRow
from docuclear.sources.fetching import Fetcher
from docuclear.sources.following import NOT_THERE, base_of, consolidations
from docuclear.sources.importing import Imported, Saved, record_saved
from docuclear.sources.publishers import cellar
from docuclear.sources.publishers.addresses import eu_act, is_case_law, uk_xml
from docuclear.sources.publishers.legislation import listed_versions
from docuclear.sources.rounds import check_sources


class _Listed(NamedTuple):
    day: date | None  # None where only the text itself says
    address: str
    headers: dict[str, str] | None = None


def check_has_history(url: str) -> None:
    if not (eu_act(url) or (uk_xml(url) and not is_case_law(url))):
        raise InputError("--history works for EU acts and legislation.gov.uk: give other sources' versions as files")


def load_earlier_versions(
    home: Home, source_id: str, *, accept: bool = False, transport: httpx.BaseTransport | None = None
) -> Iterator[Imported | str]:
    """Newest first and one at a time, so that a run that stops can be run again. Text is a version passed over."""
    history = home.ledger.read().history(source_id)
    history.require_watched()
    check_has_history(history.source.url)
    if not history.versions:
        (verdict,) = check_sources(home, [source_id], transport=transport)
        if verdict.failure:
            raise FetchError(verdict.failure.error)
        home.sightings.admit(home.ledger)
    rows = home.ledger.read().history(source_id).in_order
    oldest = min(rows[0].scraped_at.date(), date.fromisoformat(rows[0].raw.effective_on or str(date.max)))
    with closing(Fetcher.of(home, transport)) as fetcher:
        for day, address, headers in _listed(home, fetcher, history.source.address, rows[-1], oldest):
            try:
                data = fetcher.fetch(address, headers=headers).body or b""
            except FetchError as error:
                if error.http_status not in NOT_THERE:
                    raise
                yield f"{address} is listed, but the publisher does not serve it"
                continue
            if (dated := day or read_document(data).effective_on) is None:
                yield f"{address} does not give its date: save it, and import it with --at"
            else:
                # A first consolidation can have the original's own date, and must come after it.
                at = to_moment(dated) + timedelta(seconds=1 if day else 0)
                yield from record_saved(home, source_id, [Saved(address, at, data)], accept=accept)


def _listed(home: Home, fetcher: Fetcher, url: str, newest: VersionRow, before: date) -> list[_Listed]:
    if act := eu_act(url):
        oldest = home.ledger.read().history(newest.source.id).in_order[0]
        base = base_of(fetcher, act, newest.raw)
        if base is None or "consolidated" not in oldest.raw.format:
            return []
        numbers = {day: cellar.consolidation_number(base, day) for day in consolidations(fetcher, base) if day < before}
        texts = [*numbers.items(), (None, base)]
        return [_Listed(day, act.numbered(number).url, cellar.text_headers(act)) for day, number in texts]
    versions = listed_versions(home.archive.get(newest.raw.sha256))
    # Only the publisher's own addresses: the list is part of a fetched document.
    addresses = {day: uk_xml(address) for day, address in versions.items() if day < before}
    return [_Listed(day, address) for day, address in sorted(addresses.items(), reverse=True) if address]
