"""`sync`: check every source now, then bring everything up to date."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

import typer

from docuclear.home import Home
from docuclear.pipeline.backlog import customers_behind, graph_is_behind, rule_problems, sources_behind
from docuclear.pipeline.batch import Result
from docuclear.pipeline.presence import at_work
from docuclear.workers import Workers
from docuclear_dagster.cli.output import AsJson, counted, print_json, say, warn
from docuclear_dagster.cli.progress import SyncProgress

if TYPE_CHECKING:
    from docuclear.sources.checking import Verdict

_CUSTOMERS_SHOWN = 20


@dataclass(frozen=True)
class SyncReport:
    counts: dict[str, int]
    errors: list[str]
    results: list[tuple[str, Result]]
    alerts_sent: int


def sync(context: typer.Context, as_json: AsJson = False) -> None:
    """Check every source now, then bring the timeline, the graph and the customers up to date, and send alerts."""
    report = run_sync(Home.open(context.obj))
    if as_json:
        print_json(report.counts)
    else:
        print_counts(report)
        _print_findings(report)
    for error in report.errors:
        warn(f"failed: {error}")
    if report.errors:
        raise typer.Exit(1)


def run_sync(home: Home) -> SyncReport:
    from docuclear.alerts.dispatch import send_alerts
    from docuclear.sources.status import missing_sources
    from docuclear.sources.trackers import Trackers

    with at_work(home, "sync"), closing(SyncProgress()) as progress:
        Trackers(home).register()
        verdicts = _check_all(home, progress)
        home.sightings.admit(home.ledger)
        if sources_behind(home) or graph_is_behind(home) or customers_behind(home):
            from docuclear_dagster.runner import run_backlog

            run_backlog(home, progress)
        alerts = send_alerts(home)

    outcomes: dict[str, str] = {verdict.source.id: verdict.outcome for verdict in verdicts}
    errors = [f"{verdict.source.id}: {verdict.failure.error}" for verdict in verdicts if verdict.failure]
    for stage, result in progress.results:
        if result.error:
            errors.append(f"{result.id}: {result.error}")
            if stage != "customer_tables" and result.id in outcomes:
                outcomes[result.id] = "failed"
    book = home.ledger.read_settled()
    unusable = [*(line.message for line in book.bad_lines), *missing_sources(home, book, Trackers(home)).values()]
    tally = Counter([*outcomes.values(), *("failed" for _ in unusable)])
    counts = {"checked": tally.total(), **{name: tally[name] for name in ("unchanged", "changed", "new", "failed")}}
    undelivered = [str(outcome) for outcome in alerts if outcome.error]
    errors += [*unusable, *rule_problems(home), *undelivered]
    return SyncReport(counts, errors, progress.results, len(alerts) - len(undelivered))


def _check_all(home: Home, progress: SyncProgress) -> "list[Verdict]":
    from docuclear.sources.rounds import check_sources

    verdicts: list[Verdict] = []
    source_ids, asked = list(home.ledger.read_settled().sources), set[str]()
    with closing(Workers()) as workers:
        while source_ids:
            progress.work_found("checks", len(source_ids))
            verdicts += check_sources(home, source_ids, lambda _: progress.advance("check"), workers=workers)
            asked.update(source_ids)
            source_ids = _newly_discovered(home, asked)
    return verdicts


def _newly_discovered(home: Home, asked: set[str]) -> list[str]:
    from docuclear.sources.discovery import Discoveries

    added = [source_id for source_id in home.ledger.read_settled().sources if source_id not in asked]
    return list(filter(Discoveries(home).found_on, added)) if added else []


def print_counts(report: SyncReport) -> None:
    outcomes = ", ".join(f"{count} {name}" for name, count in report.counts.items() if count and name != "checked")
    say(f"Checked {counted(report.counts['checked'], 'source')}{outcomes and ': '}{outcomes}.")


def _print_findings(report: SyncReport) -> None:
    for stage, result in report.results:
        found = result.metadata
        if stage == "timeline" and found.get("new_changes"):
            changes, units = counted(found["new_changes"], "change"), counted(found["units_changed"], "unit")
            say(f"  {result.id}: {changes} in {units}. Read them with `docuclear timeline {result.id}`.")
        if found.get("warnings"):
            say(f"  {result.id}: {found['warnings']}")
    assessed = [result for stage, result in report.results if stage == "customer_tables" and "new" in result.metadata]
    for result in assessed[:_CUSTOMERS_SHOWN]:
        found = result.metadata
        moved = f"findings: {found['new']} new, {found['resolved']} resolved, {found['changed']} changed"
        gaps, changes = counted(found["gap"], "gap"), counted(found["new_changes"], "change")
        say(f"  {result.id}: {gaps}; {moved}; {changes} in the law.")
    if len(assessed) > _CUSTOMERS_SHOWN:
        say(f"  … and {len(assessed) - _CUSTOMERS_SHOWN:,} more customers: `docuclear customer list` lists them.")
    if report.alerts_sent:
        say(f"Sent {counted(report.alerts_sent, 'alert')}.")
