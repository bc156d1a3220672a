"""News of sources that stay broken, and of their recovery: the difference between now and what a route was told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from docuclear.base.phrases import clipped, counted, listed, minute
from docuclear.publishing.alerts.audience import Digest
from docuclear.publishing.alerts.outbox import Delivery, Notice
from docuclear.sources.status import SourceStatus

UNWELL = ("failing", "blocked", "held", "overdue")
WELL = ("ok", "new")  # any other source is not watched, by someone's choice
_ATTEMPTS, _PATIENCE = 5, timedelta(hours=1)  # either shows that a source stays broken
_REMINDER = timedelta(days=7)
_OUTAGE, _OUTAGE_QUIET = 10, timedelta(hours=1)  # in an outage, sources fail and recover a few at a time
_CAUSES_SHOWN, _SOURCES_NAMED = 5, 3


def health_digest(
    statuses: Sequence[SourceStatus], unwell_since: Mapping[str, datetime], delivery: Delivery, at: datetime
) -> Digest:
    told, quiet_for = set(delivery.broken), abs(at - (delivery.health_sent_at or at))
    unwell = [status for status in statuses if status.health in UNWELL]
    still = [status for status in unwell if status.source_id in told]
    recovered = [status for status in statuses if status.source_id in told and status.health in WELL]
    untold = [status for status in unwell if status.source_id not in told]
    staying = {s.source_id for s in untold if s.attempts >= _ATTEMPTS or at - unwell_since[s.source_id] >= _PATIENCE}
    # Those that are close behind go in the same message.
    broken = [status for status in untold if staying and (status.source_id in staying or status.attempts > 1)]
    if len(told) >= _OUTAGE and still and quiet_for < _OUTAGE_QUIET:
        return Digest([])
    notices = []
    if broken:
        notices.append(_trouble(broken, "broken", unwell_since, at))
    if recovered:
        title = f"{counted(len(recovered), 'source')} recovered"
        notices.append(Notice("recovered", at, title, f"Watched again: {_named(recovered, 10)}."))
    if still and (notices or quiet_for >= _REMINDER):
        notices.append(_trouble(still, "still broken", unwell_since, at))
    return Digest(notices, sorted(status.source_id for status in (*still, *broken)) if notices else None)


def _trouble(
    statuses: Sequence[SourceStatus], state: str, unwell_since: Mapping[str, datetime], at: datetime
) -> Notice:
    """It names its start, so that a recipient who had an earlier breakdown is not taken to have had this one."""
    since = minute(min(unwell_since[status.source_id] for status in statuses))
    by_cause: dict[str, list[SourceStatus]] = defaultdict(list)
    for status in statuses:
        by_cause[clipped(f"{status.health}: {status.error or 'no check has run in time'}", 200)].append(status)
    commonest = sorted(by_cause.items(), key=lambda pair: -len(pair[1]))[:_CAUSES_SHOWN]
    return Notice(
        id=state,
        at=at,
        title=f"{counted(len(statuses), 'source')} {state}",
        summary=f"First noticed {since}. Until a source works again, its changes go unseen. Run: docuclear status",
        points=tuple(f"{_named(group, _SOURCES_NAMED)}, {cause}" for cause, group in commonest),
        point_count=len(by_cause),
    )


def _named(statuses: Sequence[SourceStatus], most: int) -> str:
    return listed([clipped(status.source_id, 64) for status in statuses], most)
