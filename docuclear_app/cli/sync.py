"""`sync`: check every source now, then bring everything up to date."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

import typer

from docuclear.home.folder import Home
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.presence import at_work
from docuclear.operations.pipeline.syncing import check_all, tally
from docuclear.operations.pipeline.waiting import has_work
from docuclear_app.cli.output import AsJson, counted, finish, print_json, say
from docuclear_app.cli.progress import SyncProgress
from docuclear_dagster.instance import mend_instance

_CUSTOMERS_SHOWN = 20


@dataclass(frozen=True)
class SyncReport:
    counts: dict[str, int]
    errors: list[str]
    results: list[tuple[str, Result]]
    alerts_sent: int


def sync(context: typer.Context, as_json: AsJson = False) -> None:
    """Check every source now. Then bring the timeline, the graph, the customers, alerts and the report up to date."""
    report = run_sync(Home.open(context.obj))
    if as_json:
        print_json(report.counts)
    else:
        print_counts(report)
        _print_findings(report)
    finish(report.errors)


def run_sync(home: Home) -> SyncReport:
    _ = home.settings  # a mistake in the file is bad input, not a failure of every stage
    with at_work(home, "sync"), closing(SyncProgress()) as progress:
        verdicts = check_all(home, partial(progress.work_found, "checks"), lambda _: progress.advance("check"))
        if has_work(home):
            from docuclear_dagster.runner import run_backlog  # an idle `sync` does without Dagster

            run_backlog(home, progress)
        else:
            mend_instance(home)
    counts, errors = tally(home, verdicts, progress.results)
    sent = sum(stage == "alerts" and not result.error for stage, result in progress.results)
    return SyncReport(counts, errors, progress.results, sent)


def print_counts(report: SyncReport) -> None:
    outcomes = ", ".join(f"{count:,} {name}" for name, count in report.counts.items() if count and name != "checked")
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
