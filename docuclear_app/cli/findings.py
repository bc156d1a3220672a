"""`customer assess`, `findings` and `changes`: what applies to a customer, and what has moved."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from docuclear.base.clock import to_moment
from docuclear.base.errors import DocuClearError, InputError
from docuclear.home.folder import Home
from docuclear_app.cli.finding_output import print_findings, print_run, tally, warn_of_unwatched
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    Run,
    finish,
    minute,
    print_json,
    say,
)
from docuclear_app.cli.rules import read_packs
from docuclear_app.cli.stage_output import warn_if_held_up
from docuclear_app.cli.timeline import report_export

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write them all to a .csv, .tsv or .xlsx file.")]


def assess(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Bring one customer up to date, and say what moved and why. It checks no source."""
    from docuclear.customers.findings import latest_assessment
    from docuclear.customers.records import row_of
    from docuclear.customers.store import read_folder
    from docuclear.operations.pipeline.backlog import customers_behind, graph_is_behind, rule_problems
    from docuclear.operations.pipeline.presence import at_work
    from docuclear_app.cli.progress import SyncProgress

    home = Home.open(context.obj)
    before = latest_assessment(read_folder(home, org_id))
    if graph_is_behind(home) or org_id in customers_behind(home):
        from docuclear_dagster.runner import run_backlog

        with at_work(home, "sync"), closing(SyncProgress()) as progress:
            run_backlog(home, progress, only_customer=org_id)
        if errors := [f"{result.id}: {result.error}" for _, result in progress.results if result.error]:
            raise DocuClearError("; ".join(errors))
    latest = latest_assessment(read_folder(home, org_id))
    assert latest, "a customer that is not behind has had a run"
    if as_json:
        print_json({"orgId": org_id, "reassessed": latest != before, **row_of(latest)})
    elif latest == before:
        say(f"Nothing has moved for {org_id} since run {latest.run}: {tally(latest)}.")
    else:
        print_run(org_id, latest)
    finish(rule_problems(home))


def findings(
    context: typer.Context,
    org_id: OrgId,
    run: Run = None,
    on: Annotated[str | None, typer.Option(metavar="DATE", help="Preview that day's findings. Saves nothing.")] = None,
    every: Annotated[bool, typer.Option("--all", help="List the rules that are met or do not apply, too.")] = False,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """List the latest findings, gaps first. Each gap has its recommendation."""
    from docuclear.customers.findings import chosen_assessment, findings_of, preview
    from docuclear.customers.records import row_of
    from docuclear.customers.sheets import export_findings, unwatched_behind
    from docuclear.customers.store import read_folder

    if on and run:
        raise InputError("--on previews the profile and rules in force, so it cannot go with --run")
    home = Home.open(context.obj)
    folder = read_folder(home, org_id)
    assessment = None if on else chosen_assessment(folder, run)
    found = preview(home, folder, read_packs(home), to_moment(on).date()) if on else findings_of(folder, assessment)
    if not (on or run):
        warn_if_held_up(home, org_id, "may be out of date" if assessment else "has not been assessed")
    warn_of_unwatched(home, found)
    if out:
        export_findings(home, found, assessment, out)
        report_export(out, len(found), as_json)
    elif as_json:
        unwatched = home.ledger.read().unwatched
        print_json([row_of(finding) | {"unwatched": [*unwatched_behind(finding, unwatched)]} for finding in found])
    else:
        if assessment:
            say(f"{org_id}, run {assessment.run}, {minute(assessment.at)} UTC: {tally(assessment)}.")
        print_findings(found, every)


def changes(
    context: typer.Context,
    org_id: OrgId,
    run: Run = None,
    every: Annotated[bool, typer.Option("--all", help="Show those that touch no finding that applies, too.")] = False,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Show the changes that reach a customer. Each names the findings that it touches."""
    from docuclear.customers.findings import chosen_assessment
    from docuclear.customers.layout import AGENT_MEMORY
    from docuclear.customers.sheets import export_customer_changes
    from docuclear.customers.store import read_folder
    from docuclear.customers.withdrawals import standing_changes, withdrawals_in
    from docuclear_app.cli.redlines import print_changes, summary

    home = Home.open(context.obj)
    folder = read_folder(home, org_id)
    chosen_assessment(folder, run)  # a run that never was must not read as one that no change reached
    if run is None:
        warn_if_held_up(home, org_id)
    views = {row["id"]: {name: row[name] for name in ("decision", "reasoning")} for row in folder.records(AGENT_MEMORY)}
    rows: list[dict[str, Any]] = [
        row | {"weighed": views.get(row["id"])} for row in standing_changes(folder) if run in (None, row["run"])
    ]
    if out:
        export_customer_changes(home, rows, out)
        report_export(out, len(rows), as_json)
        return
    if as_json:
        print_json(rows)
        return
    shown = []
    for row in rows:
        touched = [touch for touch in row["findings"] if every or touch["outcome"] != "not_applicable"]
        if touched or every or (row["weighed"] and row["weighed"]["decision"] == "relevant"):
            direct_first = sorted(touched, key=lambda touch: touch["via"] is not None)
            shown.append({**row, "citation": f"{row['sourceId']} {row['citation']}", "findings": direct_first})
    print_changes(shown)
    for row in withdrawals_in(folder):
        say(f"Withdrawn: {len(row['detail']['withdraws']):,} of the changes to {row['sourceId']}. {row['note']}")
    rest = "" if every else f" The {len(shown):,} above bear on it most; --all shows the rest."
    say(f"{summary(rows)} reached {org_id}.{rest}")
