"""`customer assess`, `findings` and `changes`: what applies to a customer, and what has moved."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from docuclear.clock import to_moment
from docuclear.errors import DocuClearError, InputError
from docuclear.home import Home
from docuclear_dagster.cli.output import (
    AsJson,
    OrgId,
    Run,
    counted,
    minute,
    print_indented,
    print_json,
    say,
    styled,
    warn,
)
from docuclear_dagster.cli.rules import read_packs
from docuclear_dagster.cli.timeline import report_export

if TYPE_CHECKING:
    from docuclear.customers.records import Assessment, Finding

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write them all to a .csv, .tsv or .xlsx file.")]
OUTCOME_STYLES = {"gap": "bold red", "unknown": "bold yellow", "not_yet_applicable": "bold cyan", "met": "bold green"}


def assess(context: typer.Context, org_id: OrgId, as_json: AsJson = False) -> None:
    """Bring one customer up to date now, without checking the sources, and say what moved and why."""
    from docuclear.customers.findings import latest_assessment
    from docuclear.customers.records import row_of
    from docuclear.customers.store import read_folder
    from docuclear.pipeline.backlog import customers_behind, graph_is_behind, rule_problems
    from docuclear.pipeline.presence import at_work
    from docuclear_dagster.cli.progress import SyncProgress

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
        say(f"Nothing has moved for {org_id} since run {latest.run}: {_tally(latest)}.")
    else:
        print_run(org_id, latest)
    for problem in (problems := rule_problems(home)):
        warn(f"failed: {problem}")
    if problems:
        raise typer.Exit(1)


def findings(
    context: typer.Context,
    org_id: OrgId,
    run: Run = None,
    on: Annotated[str | None, typer.Option(metavar="DATE", help="Preview that day's findings. Saves nothing.")] = None,
    every: Annotated[bool, typer.Option("--all", help="List the rules that are met or do not apply, too.")] = False,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """List the latest run's findings: gaps first, each with its recommendation."""
    from docuclear.customers.findings import chosen_assessment, findings_of, preview
    from docuclear.customers.records import row_of
    from docuclear.customers.sheets import export_findings, unwatched_behind, unwatched_sources
    from docuclear.customers.store import read_folder
    from docuclear.pipeline.backlog import customers_behind, graph_is_behind

    if on and run:
        raise InputError("--on previews the profile and rules in force, so it cannot go with --run")
    home = Home.open(context.obj)
    folder = read_folder(home, org_id)
    assessment = None if on else chosen_assessment(folder, run)
    found = preview(home, folder, read_packs(home), to_moment(on).date()) if on else findings_of(folder, assessment)
    if not (on or run) and (graph_is_behind(home) or org_id in customers_behind(home)):
        state = "may be out of date" if assessment else "has not been assessed"
        warn(f"warning: {org_id} {state}: run `docuclear customer assess {org_id}`")
    unwatched = unwatched_sources(home)
    for source_id, standing in unwatched.items():
        if count := sum(source_id in unwatched_behind(finding, unwatched) for finding in found):
            warn(f"warning: {source_id}, the law behind {counted(count, 'finding')}, has been {standing.notice}")
    if out:
        export_findings(home, found, assessment, out)
        report_export(out, len(found), as_json)
    elif as_json:
        print_json([row_of(finding) | {"unwatched": [*unwatched_behind(finding, unwatched)]} for finding in found])
    else:
        if assessment:
            say(f"{org_id}, run {assessment.run}, {minute(assessment.at)} UTC: {_tally(assessment)}.")
        _print_findings(found, every)


def changes(
    context: typer.Context,
    org_id: OrgId,
    run: Run = None,
    every: Annotated[bool, typer.Option("--all", help="Show those that touch no finding that applies, too.")] = False,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Show the changes that reach a customer, each with the findings that it touches."""
    from docuclear.customers.layout import AGENT_MEMORY, CHANGES
    from docuclear.customers.sheets import export_customer_changes
    from docuclear.customers.store import read_folder
    from docuclear_dagster.cli.redlines import print_changes, summary

    home = Home.open(context.obj)
    folder = read_folder(home, org_id)
    views = {row["id"]: {name: row[name] for name in ("decision", "reasoning")} for row in folder.records(AGENT_MEMORY)}
    rows: list[dict[str, Any]] = [
        row | {"weighed": views.get(row["id"])} for row in folder.records(CHANGES) if run in (None, row["run"])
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
    rest = "" if every else f" The {len(shown):,} above bear on it most; --all shows the rest."
    say(f"{summary(rows)} reached {org_id}.{rest}")


def print_run(org_id: str, assessment: "Assessment") -> None:
    result = assessment.result
    print_indented(styled(f"{org_id}, run {assessment.run}: {_tally(assessment)}.", "bold"), 0)
    print_indented(styled(f"Why: {'; '.join(result.why)}.", ""), 2)
    if result.new_changes:
        say(f"  {counted(result.new_changes, 'change')} in the law reached it.")
    for title, group in ("New", result.new), ("Resolved", result.resolved), ("Changed", result.changed):
        for moved in group:
            if assessment.run > 1 or moved.after == "gap":
                step = (
                    moved.after if moved.before in (None, moved.after) else f"{moved.before} → {moved.after or 'none'}"
                )
                why = f" ({'; '.join(moved.why)})" if assessment.run > 1 else ""
                print_indented(styled(f"{title}: {moved.rule_id}, {step}{why}", ""), 2)


def _tally(assessment: "Assessment") -> str:
    counts = {name: count for name, count in assessment.result.outcomes.items() if count}
    parts = [
        counted(count, name) if name == "gap" else f"{count} {name.replace('_', ' ')}" for name, count in counts.items()
    ]
    flagged = f"; {assessment.result.needs_review} flagged for review" if assessment.result.needs_review else ""
    return (", ".join(parts) or "no rule is in its regimes") + flagged


def _print_findings(found: list["Finding"], every: bool) -> None:
    from docuclear.rules.records import Outcome, Severity

    settled = "met", "not_applicable"
    for outcome in get_args(Outcome):
        group = [finding for finding in found if finding.outcome == outcome]
        if group and (every or outcome not in settled):
            say("")
            print_indented(styled(outcome.replace("_", " ").upper(), OUTCOME_STYLES.get(outcome, "bold")), 0)
            for finding in sorted(group, key=lambda finding: get_args(Severity).index(finding.severity)):
                _print_finding(finding)
    if not every and (hidden := [finding for finding in found if finding.outcome in settled]):
        flagged = sum(finding.needs_review for finding in hidden)
        say(f"\n--all lists {len(hidden)} more that are met or do not apply ({flagged} flagged for review).")


def _print_finding(finding: "Finding") -> None:
    detail, trace = finding.detail, finding.trace
    print_indented(styled(f"{finding.rule_id} ({finding.severity}): {detail.title}", "bold"), 2)
    lines = {
        "gap": detail.recommendation,
        "unknown": f"Needs: {', '.join(trace.facts_needed)}",
        "not_yet_applicable": f"From {trace.applies_from or 'a date that turns on a missing fact'}"
        + (f", and a gap as things stand. {detail.recommendation}" if trace.met and trace.met.value is False else "."),
    }
    if finding.outcome in lines:
        print_indented(styled(lines[finding.outcome], ""), 4)
    if finding.needs_review:
        print_indented(styled(f"Review: {'; '.join(detail.review_reasons)}", "dim"), 4)
