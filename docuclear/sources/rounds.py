"""A round of checks: which sources are due, checking them side by side, and recording the verdicts."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import httpx

from docuclear.clock import now
from docuclear.decisions import log_decision
from docuclear.home import Home
from docuclear.hosts import is_loopback
from docuclear.ledger.checks import Check
from docuclear.ledger.history import retry_at
from docuclear.ledger.source import Source, as_path
from docuclear.sources.checking import Verdict, check_source
from docuclear.sources.fetching import Fetcher
from docuclear.sources.trackers import Trackers

_THREADS = 32
_LOCAL_LANES = 4
_SLACK = timedelta(milliseconds=50)  # files are stamped by a coarser clock


def due_sources(home: Home, moment: datetime) -> list[str]:
    """Sources whose interval has passed, and failed ones whose back-off has."""
    checks, trackers = home.checks.read(), Trackers(home)
    interval = timedelta(minutes=home.settings.check_every_minutes)
    due = []
    for source_id, history in home.ledger.read().sources.items():
        if failed := history.failures.get("check"):
            is_due = retry_at(failed) <= moment
        elif check := checks.get(source_id):
            is_due = not check.last_checked_at <= moment < check.last_checked_at + interval  # or the clock went back
        else:
            is_due = bool(history.versions)  # the sensor has a new source fetched at once
        if not trackers.is_stopped(source_id) and (is_due or _edited_since(trackers, checks.get(source_id))):
            due.append(source_id)
    return sorted(due)


def _edited_since(trackers: Trackers, check: Check | None) -> bool:
    edited_at = trackers.edited_at(check.source_id) if check else None
    return bool(check and edited_at and check.last_checked_at - _SLACK < edited_at < now() + _SLACK)


def check_sources(
    home: Home,
    source_ids: Iterable[str] | None = None,
    on_verdict: Callable[[Verdict], None] = lambda _: None,
    transport: httpx.BaseTransport | None = None,
) -> list[Verdict]:
    """Checks the sources, or all of them, now. New versions wait as sightings until they are admitted."""
    histories = home.ledger.read_settled().sources
    trackers = Trackers(home)  # after the ledger, so that it knows of every tracker that is in it
    asked_for = histories if source_ids is None else source_ids
    sources = [histories[id_].source for id_ in asked_for if id_ in histories and not trackers.is_stopped(id_)]
    settings = home.settings  # a mistake in the file is the user's, not a failure of every source
    seen = {source_id: check.seen for source_id, check in home.checks.read().items()}
    verdicts: list[Verdict] = []

    def drain(queue: deque[Source]) -> None:
        with suppress(IndexError):
            while source := queue.popleft():
                verdicts.append(verdict := check_source(home, fetcher, trackers, source, seen.get(source.id)))
                on_verdict(verdict)

    lanes = _lanes(sources)
    with closing(Fetcher(settings, transport)) as fetcher, ThreadPoolExecutor(_THREADS) as pool:
        try:
            list(pool.map(drain, lanes))
        finally:
            for queue in lanes:  # an interrupt need not wait for the sources not yet begun
                queue.clear()
    _record(home, verdicts)
    return sorted(verdicts, key=lambda verdict: verdict.source.id)


def _lanes(sources: Sequence[Source]) -> list[deque[Source]]:
    """A queue for each host, so that a slow host keeps only its own sources waiting. Local ones get several threads."""
    queues: dict[str, deque[Source]] = defaultdict(deque)
    for source in sources:
        queues["" if as_path(source.url) else urlsplit(source.url).netloc].append(source)
    lanes = []
    for netloc, queue in queues.items():
        local = not netloc or is_loopback(urlsplit(f"//{netloc}").hostname or "")
        lanes += [queue] * (min(_LOCAL_LANES, len(queue)) if local else 1)
    return lanes


def _record(home: Home, verdicts: Sequence[Verdict]) -> None:
    with home.ledger.update() as book:
        for verdict in verdicts:
            history = book.sources.get(verdict.source.id)
            if history is None or history.source != verdict.source:
                continue
            if verdict.failure is None:
                history.check_succeeded(verdict.at)
                continue
            earlier = history.failures.get("check")
            if verdict.failure.held and not (earlier and earlier.failure.error == verdict.failure.error):
                hold = {"sourceId": verdict.source.id, "after": len(history.versions), "sha256": verdict.failure.held}
                log_decision(home, "hold", hold)
            history.fail(verdict.failure, verdict.at)
    home.checks.save(Check(verdict.source.id, verdict.at, verdict.seen) for verdict in verdicts)
