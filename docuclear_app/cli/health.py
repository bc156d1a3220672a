"""`status` and `retry`: how the sources and the stages are, and what to do about it."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, counted, minute, print_json, print_table, say, styled, warn
from docuclear_app.cli.stage_output import CATCH_UP, problem_lines

if TYPE_CHECKING:
    from docuclear.operations.pipeline.stage_health import StageProblem
    from docuclear.sources.status import SourceStatus

_COLOURS = {"ok": "green", "new": "yellow", "stopped": "yellow", "paused": "yellow", "retired": "dim"}


def status(
    context: typer.Context,
    stages: Annotated[bool, typer.Option("--stages", help="List only the work that is behind or has failed.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show each source's health, and any work that is behind or has failed.

    A source may be ok, new, failing, blocked, held, overdue, stopped, paused or retired.
    """
    from docuclear.operations.pipeline.stage_health import StageProblem, stage_problems
    from docuclear.sources.status import source_statuses
    from docuclear_dagster.instance_damage import instance_faults

    home = Home.open(context.obj)
    problems = stage_problems(home)
    problems += (StageProblem("dagster", "failed", f"{fault.problem}: {fault.fix}") for fault in instance_faults(home))
    if as_json:
        print_json(problems if stages else _rows(source_statuses(home), problems))
        return
    if not stages:
        _print_sources(source_statuses(home))
    elif not problems:
        say("Every stage is up to date.")
    for line in problem_lines(problems):
        say(line)
    if problems:
        say(f"To catch up, {'mend what failed, then ' * any(problem.is_failed for problem in problems)}{CATCH_UP}.")


def _rows(statuses: Sequence["SourceStatus"], problems: Sequence["StageProblem"]) -> list[dict[str, Any]]:
    """Each row has the problems that hold up its source. One that names no source holds up all."""
    from docuclear.operations.pipeline.stage_health import without_customers

    rows = {status.source_id: msgspec.to_builtins(status) | {"problems": []} for status in statuses}
    for problem in without_customers(problems):
        shown = {"stage": problem.stage, "state": problem.state, "cause": problem.cause, "since": problem.since}
        # What stops a promotion stops that of every source's next version too.
        is_general = not problem.source_ids or (problem.is_failed and problem.stage == "graph_version")
        for source_id in rows.keys() if is_general else rows.keys() & problem.source_ids:
            rows[source_id]["problems"].append(shown)
    return list(rows.values())


def _print_sources(statuses: Sequence["SourceStatus"]) -> None:
    if not statuses:
        say("No sources yet: add one with `docuclear add`.")
        return
    cells = (
        [
            s.source_id,
            s.regime,
            s.status,
            styled(s.health, _COLOURS.get(s.health, "red")),
            s.version,
            minute(s.last_checked_at),
        ]
        for s in statuses
    )
    print_table(["Source", "Regime", "Status", "Health", "Version", "Last checked (UTC)"], cells)
    for row in statuses:
        if row.error:
            retry = f" (attempt {row.attempts}; due again at {minute(row.retry_at)})" if row.retry_at else ""
            say(f"{row.source_id}: {row.error}{retry}")
        if row.unapplied_effects:
            say(f"{row.source_id}: the publisher lists {counted(row.unapplied_effects, 'effect')} not yet in the text")
        for warning in row.warnings:
            say(f"{row.source_id}: {warning}")
    tally = Counter(row.health for row in statuses)
    say(", ".join(f"{count:,} {health}" for health, count in tally.most_common()) + ".")
    if tally["overdue"]:
        say(f"Nothing has been checking the overdue ones: {CATCH_UP}.")


def retry(
    context: typer.Context,
    source_ids: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE", help="Sources' ids. Default: all that failed.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Requeue failed sources. The sensor or the next sync tries them at once."""
    from docuclear.sources.registration import requeue

    requeued = requeue(Home.open(context.obj), source_ids or [])
    for source_id in set(source_ids or []) - set(requeued):
        warn(f"warning: the publisher of {source_id} has asked for a wait: `docuclear status` says until when")
    if as_json:
        print_json({"requeued": requeued})
    elif requeued:
        say(f"Requeued {counted(len(requeued), 'source')}. The sensor, or `docuclear sync`, will try now.")
    else:
        say("There is nothing to requeue.")
