"""`timeline`, `history` and `series`: the commands that read the timeline."""

import json
import shlex
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from docuclear.base.clock import now
from docuclear.base.errors import InputError
from docuclear.documents.fields import as_text
from docuclear.home.folder import Home
from docuclear_app.cli.output import (
    AsJson,
    DatedBy,
    SourceId,
    console,
    counted,
    minute,
    print_indented,
    print_json,
    print_table,
    say,
    styled,
)

if TYPE_CHECKING:
    import polars as pl

Rows = list[dict[str, Any]]


def timeline(
    context: typer.Context,
    source_id: Annotated[str | None, typer.Argument(metavar="SOURCE", help="A source's id. Default: all.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Seen on or after this date (UTC).")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Seen on or before this date.")] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="CITATION", help="Within one article or section, such as 'Article 6'.")
    ] = None,
    net: Annotated[bool, typer.Option("--net", help="Compare the text on --since with the text on --until.")] = False,
    by: DatedBy = "observed",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a .csv, .tsv, .xlsx or .parquet file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what changed and when, oldest first, word by word."""
    from docuclear.law.timeline.export import export_changes
    from docuclear.law.timeline.reader import Timeline, in_unit
    from docuclear_app.cli.redlines import print_changes, summary

    if net and source_id:
        frame = Timeline(context.obj).diff(source_id, since or "0001-01-01", until or now(), by=by)
        frame = frame if unit is None else frame.filter(in_unit(unit))
    elif net or by != "observed":
        raise InputError("--net needs a source, and --by goes with --net: `timeline SOURCE --net --since DATE`")
    else:
        frame = Timeline(context.obj).query_timeline(source_id, since=since, until=until, unit=unit)
    if out:
        export_changes(Home.open(context.obj), frame, out)
        report_export(out, frame.height, as_json)
    elif as_json:
        print_json(rows_of(frame))
    elif frame.is_empty():
        filters = {"--since": since, "--until": until, "--unit": unit}
        given = " ".join(f"{flag} {shlex.quote(value)}" for flag, value in filters.items() if value)
        say(f"No changes match {given}." if given else "No changes yet. A source's first version is its baseline.")
        if unit and "(" in unit:
            say("--unit takes a whole article or section. `docuclear history` follows any part of one.")
    elif net:
        print_changes(rows := rows_of(frame))
        say(f"{summary(rows)}, net.")
    else:
        print_timeline(rows_of(frame))


def history(
    context: typer.Context,
    source_id: SourceId,
    citation: Annotated[
        str, typer.Argument(metavar="CITATION", help="Such as 'Article 6(1)', or a field tracker's row.")
    ] = "page",
    as_json: AsJson = False,
) -> None:
    """Show how a provision first read, and each change since."""
    from docuclear.law.timeline.reader import Timeline
    from docuclear_app.cli.redlines import print_changes

    rows = rows_of(Timeline(context.obj).history(source_id, citation))
    if as_json:
        print_json(rows)
        return
    for _, group in groupby(rows, lambda row: row["captured_at"]):
        events = list(group)
        console().print(styled(f"Seen {_dates(events[0])}", "bold cyan"))
        for row in events:
            if row["change"] == "baseline":
                print_indented(styled(row["citation"], "bold"), 0)
                print_fields(row["fields"], 2)
        print_changes(row for row in events if row["change"] != "baseline")
        if events[-1]["change"] == "baseline":
            say("")


def series(
    context: typer.Context,
    source_id: SourceId,
    field: Annotated[str, typer.Argument(metavar="FIELD", help="One of its fields.")],
    row: Annotated[str | None, typer.Argument(metavar="ROW", help="One row, by its identity. Default: all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a tracker's field over time."""
    from docuclear.law.timeline.reader import Timeline

    points = Timeline(context.obj).series(source_id, field, row).to_dicts()
    for point in points:
        if isinstance(point["value"], float) and point["value"].is_integer():
            point["value"] = int(point["value"])
    if as_json:
        print_json(points)
    else:
        cells = ([minute(p["captured_at"]), p["citation"], as_text(p["value"]) or "(none)"] for p in points)
        print_table(["Seen (UTC)", "Entity", field], cells)


def report_export(path: Path, rows: int, as_json: bool) -> None:
    if as_json:
        print_json({"path": str(path), "rows": rows})
    else:
        say(f"Wrote {counted(rows, 'row')} to {path}.")


def rows_of(frame: "pl.DataFrame") -> Rows:
    """With `delta` and `fields` as objects."""
    nested = {"delta", "fields"} & set(frame.columns)
    return [row | {name: json.loads(row[name] or "null") for name in nested} for row in frame.iter_rows(named=True)]


def print_timeline(changes: Rows) -> None:
    from docuclear_app.cli.redlines import print_changes, summary

    for (tracker_id, _), group in groupby(changes, lambda row: (row["tracker_id"], row["captured_at"])):
        rows = list(group)
        console().print(styled(f"{tracker_id}: {summary(rows)}, seen {_dates(rows[0])}", "bold"))
        say("")
        print_changes(rows)


def print_fields(fields: dict[str, Any], indent: int) -> None:
    for name, value in fields.items():
        if text := as_text(value):
            print_indented(styled(text if name == "text" else f"{name}: {text}".replace("\n", "; "), ""), indent)


def _dates(row: dict[str, Any]) -> str:
    return f"{minute(row['captured_at'])} UTC" + (f", text dated {row['effective_on']}" if row["effective_on"] else "")
