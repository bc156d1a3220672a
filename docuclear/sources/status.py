"""The state of each source, as `docuclear status` reports it."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from docuclear.clock import now
from docuclear.home import Home
from docuclear.ledger.history import History
from docuclear.ledger.table import Book
from docuclear.reports.addresses import hide_addresses
from docuclear.sources.schedule import Schedule
from docuclear.sources.trackers import FieldTrackers

Health = Literal["ok", "new", "failing", "blocked", "held", "overdue", "stopped", "paused", "retired"]


class SourceStatus(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    status: str
    health: Health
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
    book, schedule = home.ledger.read_settled(), Schedule(home)
    bad = {line.source_id: line.message for line in book.bad_lines} | missing_sources(home, book, schedule.trackers)
    bad = {source_id: hide_addresses(message) for source_id, message in bad.items()}
    statuses = [_status(history, schedule, bad.pop(id_, None)) for id_, history in book.sources.items()]
    statuses += [SourceStatus(source_id, "failed", "failing", message) for source_id, message in bad.items()]
    return sorted(statuses, key=lambda status: status.source_id)


def missing_sources(home: Home, book: Book, trackers: FieldTrackers) -> dict[str, str]:
    """Why each source that ought to be in the ledger is not."""
    known = {*book.sources, *(line.source_id for line in book.bad_lines)}
    lost = sorted(_folders_in(home.timeline_folder) - known)
    fault = "has a timeline, but the ledger has lost its rows: restore data/sources.table from a backup"
    return {source_id: f"{source_id} {fault}" for source_id in lost} | trackers.refused()


def _folders_in(folder: Path) -> set[str]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        return {entry.name for entry in entries if entry.is_dir() and not entry.name.startswith(".")}
    return set()


def _health(history: History, schedule: Schedule) -> Health:
    if history.standing.state != "watched":
        return history.standing.state
    if schedule.trackers.is_stopped(history.source.id):
        return "stopped"
    if failed := history.failed:
        return "blocked" if failed.failure.blocked else "held" if failed.failure.held else "failing"
    return "overdue" if schedule.is_overdue(history, now()) else "ok" if history.versions else "new"


def _status(history: History, schedule: Schedule, bad_line: str | None) -> SourceStatus:
    source, newest, failed = history.source, history.newest, history.failed
    check, health = schedule.checks.get(source.id), _health(history, schedule)
    warnings = [*(newest.extracted.warnings if newest and newest.extracted else ()), bad_line]
    warnings.append(check.seen.warning if check and check.seen else None)
    if health == "stopped":
        failed = None
        warnings.append(f"it is no longer checked, as trackers/{source.id}.yaml is gone")
    if notice := history.standing.notice:
        warnings.append(f"it has been {notice}")
    effects = [record.unapplied_effects for record in (check and check.seen, newest and newest.raw) if record]
    return SourceStatus(
        source_id=source.id,
        status="stopped" if health == "stopped" else history.status,
        health=health,
        error=failed.failure.error if failed else None,
        last_checked_at=check.last_checked_at if check else None,
        regime=source.regime,
        source_type=source.type,
        url=source.url,
        title=newest.raw.title if newest else None,
        version=newest.raw.version if newest else None,
        last_changed_at=history.last_changed_at,
        effective_on=newest.raw.effective_on if newest else None,
        unapplied_effects=next((known for known in effects if known is not None), None),
        attempts=failed.failure.attempts if failed else 0,
        retry_at=schedule.retry_at(failed) if failed else None,
        warnings=tuple(filter(None, warnings)),
    )
