"""The state of each source, as `docuclear status` reports it."""

from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import replace

from docuclear.home import Home
from docuclear.ledger.checks import Check
from docuclear.ledger.history import History, retry_at
from docuclear.sources.trackers import Trackers


class SourceStatus(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    status: str
    error: str | None = None
    last_checked_at: datetime | None = None
    regime: str | None = None
    source_type: str | None = field(default=None, name="sourceType")
    url: str | None = None
    title: str | None = None
    version: int | None = None
    last_changed_at: datetime | None = None
    effective_on: str | None = None
    unapplied_effects: int | None = None
    attempts: int = 0
    retry_at: datetime | None = None
    warnings: tuple[str, ...] = ()


def source_statuses(home: Home) -> list[SourceStatus]:
    """One for each source. A ledger line or a tracker file that cannot be used counts as its source's failure."""
    book, checks = home.ledger.read(), home.checks.read()
    trackers = Trackers(home)
    bad = {line.source_id: line.message for line in book.bad_lines} | trackers.refused()
    statuses = [_status(history, checks.get(id_), bad.pop(id_, None)) for id_, history in book.sources.items()]
    statuses = [_stopped(status) if trackers.is_stopped(status.source_id) else status for status in statuses]
    statuses += [SourceStatus(source_id, "failed", message) for source_id, message in bad.items()]
    return sorted(statuses, key=lambda status: status.source_id)


def _stopped(status: SourceStatus) -> SourceStatus:
    warning = f"it is no longer checked, as trackers/{status.source_id}.yaml is gone"
    return replace(status, status="stopped", error=None, retry_at=None, warnings=(*status.warnings, warning))


def _status(history: History, check: Check | None, bad_line: str | None) -> SourceStatus:
    source, newest, failed = history.source, history.newest, history.failed
    warnings = newest.extracted.warnings if newest and newest.extracted else ()
    effects = [record.unapplied_effects for record in (check and check.seen, newest and newest.raw) if record]
    return SourceStatus(
        source_id=source.id,
        status=history.status,
        error=failed.failure.error if failed else None,
        last_checked_at=check.last_checked_at if check else None,
        regime=source.regime,
        source_type=source.type,
        url=source.url,
        title=newest.raw.title if newest else None,
        version=newest.raw.version if newest else None,
        last_changed_at=newest.scraped_at if newest and len(history.versions) > 1 else None,
        effective_on=newest.raw.effective_on if newest else None,
        unapplied_effects=next((known for known in effects if known is not None), None),
        attempts=failed.failure.attempts if failed else 0,
        retry_at=retry_at(failed) if failed else None,
        warnings=(*warnings, bad_line) if bad_line else warnings,
    )
