"""`customer assess`, `findings` and `changes`: what applies to a customer, and what has changed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from docuclear_app.cli.context import current_actor, open_home, orchestrator
from docuclear_app.cli.finding_output import outcome_counts, print_findings, print_health_warnings, print_run
from docuclear_app.cli.output import (
    AsJson,
    OrgId,
    Run,
    finish,
    minute,
    print_json,
    report_export,
    say,
)

if TYPE_CHECKING:
    from docuclear.api.findings import ChangeList

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write them all to a .csv, .tsv or .xlsx file.")]


def assess(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Bring one customer up to date, and say what changed and why. It checks no source."""
    from docuclear.api.findings import assess_customer
    from docuclear_app.cli.progress import progress_bars

    home = open_home(context)
    with progress_bars() as progress:
        latest = assess_customer(home, org_id, orchestrator(), observer=progress, actor=current_actor())
    if as_json:
        print_json(latest, without=["problems"])
    elif latest.reassessed:
        print_run(org_id, latest)
    else:
        say(f"Nothing has changed for {org_id} since run {latest.run}: {outcome_counts(latest)}.")
    finish(latest.problems)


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
    from docuclear.api.findings import export_findings, list_findings

    home = open_home(context)
    listed = export_findings(home, org_id, out, run=run, on=on) if out else list_findings(home, org_id, run=run, on=on)
    print_health_warnings(listed.warnings, listed.blocked_by)
    if out:
        report_export(out, len(listed.findings), as_json)
    elif as_json:
        print_json(listed.findings)
    else:
        if assessment := listed.assessment:
            say(f"{org_id}, run {assessment.run}, {minute(assessment.at)} UTC: {outcome_counts(assessment)}.")
        print_findings(listed.findings, every)


def changes(
    context: typer.Context,
    org_id: OrgId,
    run: Run = None,
    every: Annotated[bool, typer.Option("--all", help="Show those that touch no finding that applies, too.")] = False,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Show the changes that reach a customer. Each names the findings that it touches."""
    from docuclear.api.findings import export_changes, list_changes

    home = open_home(context)
    listed = export_changes(home, org_id, out, run=run) if out else list_changes(home, org_id, run=run)
    print_health_warnings(listed.warnings, listed.blocked_by)
    if out:
        report_export(out, len(listed.changes), as_json)
    elif as_json:
        print_json(listed.changes)
    else:
        _print_changes(org_id, listed, every)


def _print_changes(org_id: str, listed: "ChangeList", every: bool) -> None:
    from docuclear_app.cli.redlines import print_changes, summary

    rows, shown = msgspec.to_builtins(listed.changes), []
    for change, row in zip(listed.changes, rows, strict=True):
        if every or change.is_relevant:
            touched = [touch for touch in row["findings"] if every or touch["outcome"] != "not_applicable"]
            direct_first = sorted(touched, key=lambda touch: touch["via"] is not None)
            shown.append({**row, "citation": f"{change.source_id} {change.citation}", "findings": direct_first})
    print_changes(shown)
    for each in listed.withdrawals:
        say(f"Withdrawn: {len(each.change_ids):,} of the changes to {each.source_id}. {each.note}")
    rest = "" if every else f" The {len(shown):,} above bear on it most; --all shows the rest."
    say(f"{summary(rows)} reached {org_id}.{rest}")
