"""The `timeline` stage: every version in the ledger reaches the timeline, once and in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import polars as pl

from docuclear.changes.compare import entities_of
from docuclear.changes.notes import with_notes
from docuclear.clock import now
from docuclear.document import Document
from docuclear.errors import StoreError
from docuclear.home import Home
from docuclear.ledger.history import History
from docuclear.ledger.rows import VersionRow
from docuclear.pipeline.batch import Result, run_stage
from docuclear.sources.versions import document_of, reader_of, with_recitals
from docuclear.timeline.store import TICK, Observation, Tracker, open_tracker

_UNITS_SHOWN = 60


def record_timelines(home: Home, source_ids: Sequence[str]) -> list[Result]:
    return run_stage(home, "timeline", source_ids, partial(_record, home))


def catch_up(home: Home, history: History) -> Tracker:
    with open_tracker(home, history.source.id) as tracker:
        if tracker.manifest.version > max(history.versions):
            history = home.ledger.read().history(history.source.id)  # another process may have gone ahead
        last_seen = history.versions.get(tracker.manifest.version)
        if tracker.manifest.version and not (last_seen and _source_ref(last_seen) == tracker.manifest.source_ref):
            raise StoreError(
                f"its timeline ends at {tracker.manifest.source_ref}, which the ledger lacks:"
                " restore a newer data/sources.table, or add the source under a new id"
            )
        unseen = [row for row in history.in_order if row.raw.version > tracker.manifest.version]
        if last_seen and tracker.manifest.reader_version != reader_of(home, history.source.id):
            correction = _observation(home, last_seen, with_recitals(home, history, last_seen)[0])
            tracker.correct(replace(correction, at=unseen[0].scraped_at - TICK if unseen else now()))
        previous = document_of(home, last_seen) if last_seen and unseen else None
        for row in unseen:
            document = document_of(home, row)
            annotate = partial(with_notes, previous or document, document)
            tracker.observe(replace(_observation(home, row, document), annotate=annotate))
            previous = document
    return tracker


def _record(home: Home, history: History, row: VersionRow) -> tuple[VersionRow, Result]:
    recorded = Tracker(home, history.source.id).manifest.version
    tracker = catch_up(home, history)
    # With nothing new to record, it describes the latest version's changes.
    changes = tracker.changes().filter(pl.col("version") > min(recorded, tracker.manifest.version - 1))
    units = list(dict.fromkeys(changes["unit"].drop_nulls()))
    kinds = Counter(changes["change"])
    metadata = {
        "title": row.raw.title,
        "version": tracker.manifest.version,
        **{kind: kinds[kind] for kind in ("added", "changed", "removed")},
        "new_changes": len(changes) if recorded < tracker.manifest.version else 0,
        "units_changed": len(units),
        "what_changed": "; ".join(units[:_UNITS_SHOWN]) + ("; …" if units[_UNITS_SHOWN:] else "") or "nothing",
    }
    return row, Result(row.source.id, f"{tracker.manifest.version}.{tracker.manifest.seq}", metadata)


def _observation(home: Home, row: VersionRow, document: Document) -> Observation:
    return Observation(
        version=row.raw.version,
        at=row.scraped_at,
        entities=entities_of(document),
        source_ref=_source_ref(row),
        reader_version=reader_of(home, row.source.id),
        effective_on=date.fromisoformat(document.effective_on) if document.effective_on else None,
        is_legislation=row.source.type == "legislation",
    )


def _source_ref(row: VersionRow) -> str:
    return f"{row.source.id}@{row.raw.version} sha256:{row.raw.sha256}"
