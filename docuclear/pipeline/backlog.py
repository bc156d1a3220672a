"""What is behind, worked out from stored state alone. An idle `sync` runs this, so it imports nothing heavy."""

from datetime import datetime

from docuclear.customers.cache import SCRAPE_CACHE, followed_members, uncached
from docuclear.customers.changes import CHANGES
from docuclear.customers.folder import customer_ids, folder_of
from docuclear.errors import DocuClearError
from docuclear.extraction.version import EXTRACTOR_VERSION
from docuclear.graph.versions import GraphVersions, wanted_members
from docuclear.home import Home
from docuclear.ledger.history import History, retry_at
from docuclear.sources.versions import reader_of
from docuclear.timeline.manifest import MANIFEST


def sources_behind(home: Home, due_by: datetime | None = None) -> list[str]:
    """Sources with work to do. With `due_by`, those whose work failed are left out until their back-off has passed."""
    histories = home.ledger.read().sources
    return sorted(id_ for id_, history in histories.items() if _is_behind(home, history, due_by))


def graph_is_behind(home: Home) -> bool:
    current = GraphVersions(home.graph_folder).current()
    return wanted_members(home.ledger.read(), current) != (current.members if current else ())


def customers_behind(home: Home) -> list[str]:
    graph = GraphVersions(home.graph_folder).current()

    def is_behind(org_id: str) -> bool:
        if not all((folder_of(home, org_id) / name).exists() for name in (SCRAPE_CACHE, CHANGES)):
            return True
        try:
            return bool(uncached(home, org_id, followed_members(home, org_id, graph)))
        except (DocuClearError, OSError):
            return True  # the run will fail this customer alone, and say why

    return [org_id for org_id in customer_ids(home) if is_behind(org_id)]


def _is_behind(home: Home, history: History, due_by: datetime | None) -> bool:
    if history.requested:
        return True
    if failures := [row for stage, row in history.failures.items() if stage != "check"]:
        return due_by is None or all(retry_at(row) <= due_by for row in failures)
    row = history.newest
    if row is None:
        return False
    return (
        row.status != "ingested"
        or row.raw.scraper_version != reader_of(home, history.source.id)
        or row.extracted is None
        or row.extracted.extractor_version != EXTRACTOR_VERSION
        or not (home.timeline_folder / history.source.id / MANIFEST).exists()
    )
