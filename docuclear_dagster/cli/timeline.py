"""`timeline`."""

import json
from itertools import groupby
from typing import Annotated, Any

import typer

from docuclear.home import Location
from docuclear_dagster.cli.output import AsJson, console, minute, print_json, say, styled


def timeline(
    context: typer.Context,
    source_id: Annotated[str | None, typer.Argument(metavar="ID", help="A source. Without it, all.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Seen on or after this date (UTC).")] = None,
    unit: Annotated[str | None, typer.Option(help="Within one article or section, such as 'Article 6'.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what changed and when, oldest first, word by word."""
    changes = read_timeline(context.obj, source_id, since, unit)
    if as_json:
        print_json(changes)
    elif changes:
        print_timeline(changes)
    else:
        say("No changes match." if since or unit else "No changes yet. A source's first version is its baseline.")


def read_timeline(
    home: Location, source_id: str | None = None, since: str | None = None, unit: str | None = None
) -> list[dict[str, Any]]:
    from docuclear.timeline.reader import Timeline

    frame = Timeline(home).query_timeline(source_id, since=since, unit=unit)
    return [{**row, "delta": json.loads(row["delta"])} for row in frame.iter_rows(named=True)]


def print_timeline(changes: list[dict[str, Any]]) -> None:
    from docuclear_dagster.cli.redlines import print_changes, summary

    for (tracker_id, captured_at), group in groupby(changes, lambda row: (row["tracker_id"], row["captured_at"])):
        rows = list(group)
        dated = f", text dated {rows[0]['effective_on']}" if rows[0]["effective_on"] else ""
        console().print(styled(f"{tracker_id}: {summary(rows)}, seen {minute(captured_at)} UTC{dated}", "bold"))
        say("")
        print_changes(rows)
