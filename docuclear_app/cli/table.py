"""`table`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from docuclear.base.errors import InputError
from docuclear_app.cli.output import AsJson, counted, print_json, say
from docuclear_app.cli.table_output import as_text, export_rows, print_groups, print_rows
from docuclear_app.cli.table_terms import Terms, filtered

if TYPE_CHECKING:
    from docuclear.operations.tables.table import Table

_PAST = {"insert": "Inserted", "update": "Updated", "remove": "Removed", "clean": "Cleaned"}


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
    remove: Annotated[bool, typer.Option("--remove", help="Mark the rows that match as dead.")] = False,
    clean: Annotated[bool, typer.Option("--clean", help="Drop dead lines from the file.")] = False,
    all_rows: Annotated[bool, typer.Option("--all", help="Let --update or --remove run with no filter.")] = False,
    schema: Annotated[str | None, typer.Option(metavar="NAME:TYPE|…", help="The columns of a new table.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rows as .csv, .xlsx or .parquet.")] = None,
    as_json: AsJson = False,
) -> None:
    """Query or edit a Total.js table. F is a column, or a path into an object. Every filter must hold."""
    from docuclear.operations.tables.table import Table

    rows = filtered(Table(file, schema), where, between, among, not_in, search, year=year, month=month, day=day)
    for key in sort or []:
        rows = rows.sort(key)
    rows = rows.newest_first() if newest_first else rows
    rows = rows.skip(skip) if take is None else rows.skip(skip).take(take)
    names = [name.strip() for name in fields.split(",")] if fields else []

    asked = {"count": count, "sum": total, "min": least, "max": most, "avg": avg, "group": group, "out": out}
    asked |= {"insert": insert, "update": update, "remove": remove, "clean": clean}
    actions = [name for name, given in asked.items() if given not in (None, False)]
    actions = ["group"] if actions in (["sum", "group"], ["count", "group"]) else actions
    if len(actions) > 1:
        raise InputError(f"--{actions[0]} and --{actions[1]} do not go together: give one")
    if not actions:
        print_rows(rows, names, as_json)
    elif out:
        export_rows(rows, names, out, as_json)
    elif group is not None:
        print_groups(rows.group(group, total), [group, total or "Rows"], as_json)
    elif (action := actions[0]) in _PAST:
        touched = _edit(rows, action, insert if update is None else update, all_rows)
        message = f"{_PAST[action]} {counted(touched, 'dead line' if clean else 'row')}."
        print_json({_PAST[action].lower(): touched}) if as_json else say(message)
    else:
        figure = rows.count() if count else getattr(rows, action)(asked[action])
        print_json(figure) if as_json else say(as_text(figure))


def _edit(rows: "Table", action: str, given: str | None, all_rows: bool) -> int:
    if given is None:
        return rows.clean() if action == "clean" else rows.remove(all_rows=all_rows)
    try:
        value = msgspec.json.decode(sys.stdin.buffer.read() if given == "-" else given)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f'--{action} takes JSON, such as {{"id": "a"}}: {error}') from None
    if action == "update":
        return rows.update(value, all_rows=all_rows)
    return rows.insert(value if isinstance(value, list) else [value])
