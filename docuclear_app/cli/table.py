"""`table`: querying and editing any Total.js table."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.context import current_actor
from docuclear_app.cli.output import AsJson, counted, print_json, report_export, say
from docuclear_app.cli.table_filters import Terms, parse_filters
from docuclear_app.cli.table_output import ROWS_SHOWN, as_text, print_groups, print_rows

if TYPE_CHECKING:
    from docuclear.api.tables import Aggregate, FilterKind


def table(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A Total.js .table file.")],
    where: Annotated[Terms, typer.Option(metavar="F=V", help="Also with !=, <, <=, > or >=.")] = None,
    between: Annotated[Terms, typer.Option(metavar="F=A..B", help="Both ends are included.")] = None,
    among: Annotated[Terms, typer.Option("--in", metavar="F=A,B", help="One of these values.")] = None,
    not_in: Annotated[Terms, typer.Option(metavar="F=A,B", help="None of these values.")] = None,
    search: Annotated[Terms, typer.Option(metavar="F=TEXT", help="Holds this text, in any letter case.")] = None,
    year: Annotated[Terms, typer.Option(metavar="F=N", help="A date's year (UTC), with any operator.")] = None,
    month: Annotated[Terms, typer.Option(metavar="F=N", help="Its month, 1 to 12.")] = None,
    day: Annotated[Terms, typer.Option(metavar="F=N", help="Its day of the month.")] = None,
    sort: Annotated[Terms, typer.Option(metavar="F", help="A field; add _desc to descend.")] = None,
    newest_first: Annotated[bool, typer.Option("--newest-first", help="From the end of the file (find2).")] = False,
    skip: Annotated[int, typer.Option(metavar="N", help="Leave out the first N rows.")] = 0,
    take: Annotated[int | None, typer.Option(metavar="N", help="At most N rows.")] = None,
    fields: Annotated[str | None, typer.Option(metavar="F,F", help="Only these, such as url,raw.title.")] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the rows.")] = False,
    total: Annotated[str | None, typer.Option("--sum", metavar="F", help="Add up a field.")] = None,
    least: Annotated[str | None, typer.Option("--min", metavar="F", help="A field's least value.")] = None,
    most: Annotated[str | None, typer.Option("--max", metavar="F", help="Its greatest value.")] = None,
    avg: Annotated[str | None, typer.Option(metavar="F", help="Its mean.")] = None,
    group: Annotated[str | None, typer.Option(metavar="F", help="Count, or --sum, for each value.")] = None,
    insert: Annotated[str | None, typer.Option(metavar="JSON", help="A row or a list; - reads standard input.")] = None,
    update: Annotated[str | None, typer.Option(metavar="JSON", help="New values for the rows that match.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Mark the rows that match as removed.")] = False,
    clean: Annotated[bool, typer.Option("--clean", help="Drop removed rows' lines from the file.")] = False,
    all_rows: Annotated[bool, typer.Option("--all", help="Let --update or --remove run with no filter.")] = False,
    schema: Annotated[str | None, typer.Option(metavar="NAME:TYPE|…", help="The columns of a new table.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rows as .csv, .xlsx or .parquet.")] = None,
    as_json: AsJson = False,
) -> None:
    """Query or edit a Total.js table. F is a column, or a path into an object. Every filter must hold."""
    from docuclear.api import tables

    comparisons: dict[FilterKind, Terms] = {"where": where, "year": year, "month": month, "day": day}
    filters = parse_filters({**comparisons, "between": between, "in": among, "not_in": not_in, "search": search})
    query = tables.TableQuery(file, schema, filters, sort or [], newest_first, skip, take)
    names = [name.strip() for name in fields.split(",")] if fields else []
    aggregates: dict[Aggregate, str | None] = {"sum": total, "min": least, "max": most, "avg": avg}
    edits = {"insert": insert, "update": update, "remove": remove, "clean": clean}
    asked = [("count", count), *aggregates.items(), ("group", group), ("out", out), *edits.items()]
    _refuse_two_actions([name for name, given in asked if given not in (None, False)])

    if out:
        report_export(out, tables.export_rows(query, out, names), as_json)
    elif group is not None:
        print_groups(tables.group_rows(query, group, sum_of=total), [group, total or "Rows"], as_json)
    elif count:
        _print_figure(tables.count_rows(query), as_json)
    elif chosen := [(name, field) for name, field in aggregates.items() if field is not None]:
        _print_figure(tables.aggregate_rows(query, *chosen[0]), as_json)
    elif insert is not None:
        given = _parse_json("insert", insert)
        rows = given if isinstance(given, list) else [given]
        _print_edit("inserted", tables.insert_rows(query, rows, actor=current_actor()), as_json)
    elif update is not None:
        values = _parse_json("update", update)
        _print_edit("updated", tables.update_rows(query, values, all_rows=all_rows, actor=current_actor()), as_json)
    elif remove:
        _print_edit("removed", tables.remove_rows(query, all_rows=all_rows, actor=current_actor()), as_json)
    elif clean:
        _print_edit("cleaned", tables.clean_table(query, actor=current_actor()), as_json, "removed row")
    elif as_json:
        print_json(tables.find_rows(query, names).rows)
    else:
        print_rows(tables.find_rows(query, names, limit=ROWS_SHOWN))


def _refuse_two_actions(actions: list[str]) -> None:
    if len(actions) > 1 and actions not in (["sum", "group"], ["count", "group"]):
        raise InputError(f"--{actions[0]} and --{actions[1]} do not go together. Give one of them.")


def _parse_json(option: str, text: str) -> Any:
    try:
        return msgspec.json.decode(sys.stdin.buffer.read() if text == "-" else text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f'--{option} takes JSON, such as {{"id": "a"}}. This cannot be read: {error}.') from None


def _print_figure(figure: object, as_json: bool) -> None:
    print_json(figure) if as_json else say(as_text(figure))


def _print_edit(verb: str, count: int, as_json: bool, noun: str = "row") -> None:
    print_json({verb: count}) if as_json else say(f"{verb.capitalize()} {counted(count, noun)}.")
