"""`status` and `retry`: how the sources are, and what to do about it."""

from collections import Counter
from typing import Annotated

import typer

from docuclear.home import Home
from docuclear_dagster.cli.output import AsJson, counted, minute, print_json, print_table, say, styled, warn

_COLOURS = {"ok": "green", "new": "yellow", "stopped": "yellow", "paused": "yellow", "retired": "dim"}


def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show each source's health. It may be ok, new, failing, blocked, held, overdue, stopped, paused or retired."""
    from docuclear.sources.status import source_statuses

    statuses = source_statuses(Home.open(context.obj))
    if as_json:
        print_json(statuses)
        return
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
        say("Nothing has been checking the overdue ones: run `docuclear sync`, or leave `docuclear ui` running.")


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
