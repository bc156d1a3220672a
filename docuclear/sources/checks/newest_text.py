"""From a source's address to the bytes of its newest text. An EU act's newest text has an address of its own."""

import logging
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from docuclear.base.clock import now
from docuclear.base.errors import FetchError
from docuclear.documents.document import Document
from docuclear.home.ledger.rows import Raw, VersionRow
from docuclear.sources.fetching import Fetcher, FetchResult
from docuclear.sources.publishers import cellar
from docuclear.sources.publishers.addresses import EuAct, eu_act, uk_xml

logger = logging.getLogger(__name__)
NOT_FOUND = (404, 406, 410)
Get = Callable[[str, dict[str, str] | None], FetchResult]


class NewestText(NamedTuple):
    fetched: FetchResult
    address: str  # the one that was asked for, to which the validators belong
    warning: str | None = None


def fetch_newest(fetcher: Fetcher, get: Get, url: str, known: VersionRow | None, *, pinned: bool) -> NewestText:
    """`get` makes the conditional request for a text. `known` is the version that is recorded."""
    act = eu_act(url)
    if act is None:
        address = uk_xml(url) or url
        return NewestText(get(address, {"Accept": "application/xml"} if uk_xml(url) else None), address)
    # After a re-point, the recorded version may be of another act than this address names.
    recorded = known.raw if known and known.source.address == url else None
    base = None if pinned else find_base_number(fetcher, act, recorded)
    if base is None:
        return NewestText(get(act.url, cellar.text_headers(act)), act.url)
    recorded = known.raw if known and cellar.base_number(known.raw.identifier) == base else recorded
    missing = []
    for day, text in _candidates(fetcher, act, base, recorded):
        try:
            fetched = get(text.url, cellar.text_headers(text))
        except FetchError as error:
            if error.http_status not in NOT_FOUND:
                raise
            logger.debug("Cellar does not serve %s.", text.celex)
            missing.append(day)
            continue
        warning = f"Cellar lists a consolidated text of {missing[0]}, but does not serve it yet." if missing else None
        return NewestText(fetched, text.url, warning)
    raise FetchError(f"Cellar has no text of {base} in the language {act.language}. Check the number.", 404)


def publisher_reason_to_hold(url: str, previous: Document | None, document: Document) -> str | None:
    """Reasons to hold a page that only a known publisher's address can give: a stale text, or another act."""
    act = eu_act(url)
    was, dated = previous.effective_on if previous else None, document.effective_on
    if (act or uk_xml(url)) and was and dated and dated < was:
        return f"The publisher gave its text of {dated}, which is older than the recorded one of {was}."
    if act is None or previous:
        return None
    wanted, given = cellar.base_number(act.celex), cellar.base_number(document.identifier)
    if wanted and given and wanted != given:
        return f"The publisher gave the act {given} in place of {wanted}."
    if document.language and not act.is_in(document.language):
        return f"The publisher gave the language {document.language} in place of {act.language}."
    return None


def find_base_number(fetcher: Fetcher, act: EuAct, known: Raw | None) -> str | None:
    """An address with no CELEX number in it is resolved by the number that the text gives itself."""
    if act.celex or known:
        return cellar.base_number(act.celex or (known.identifier if known else None))
    from docuclear.documents.reading.formats import read_document

    return cellar.base_number(
        read_document(fetcher.fetch(act.url, headers=cellar.text_headers(act)).body or b"").identifier
    )


def consolidations(fetcher: Fetcher, base: str) -> list[date]:
    """Newest first. One that is dated ahead is not the law yet, and an earlier-dated one may still appear."""
    answer = fetcher.fetch(cellar.list_address(base), headers=cellar.LIST_HEADERS)
    return [day for day in cellar.consolidation_dates(base, answer.body or b"") if day <= now().date()]


def _candidates(fetcher: Fetcher, act: EuAct, base: str, known: Raw | None) -> Iterator[tuple[date | None, EuAct]]:
    """Never one older than the recorded text: a gap in Cellar's list would read as the amendments being undone."""
    is_consolidated = known and "consolidated" in known.format and known.effective_on
    floor = date.fromisoformat(str(known.effective_on)) if known and is_consolidated else None
    days = [day for day in consolidations(fetcher, base) if floor is None or day > floor]
    yield from ((day, act.numbered(cellar.consolidation_number(base, day))) for day in days)
    yield floor, act.numbered(cellar.consolidation_number(base, floor) if floor else base)
