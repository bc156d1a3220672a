"""`tracker try`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear.base.errors import FetchError, UnreadableError
from docuclear.documents.fields import as_text
from docuclear.home.folder import Home
from docuclear_app.cli.output import AsJson, counted, print_json, print_table, say

app = typer.Typer(help="Try a field tracker, which follows values on a page.")


@app.command("try")
def try_tracker(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A tracker's YAML file.")],
    page: Annotated[Path | None, typer.Option(metavar="FILE", help="Read this saved page, and fetch nothing.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what a tracker would read. It records nothing, and needs no home."""
    from docuclear.base.files import read_given_file
    from docuclear.sources.fetching import fetch_once
    from docuclear.sources.trackers.declaration import read_schema
    from docuclear.sources.trackers.records import read_records
    from docuclear.sources.trackers.registry import source_of

    schema = read_schema(file, str(file))
    data = read_given_file(page) if page else fetch_once(Home(context.obj), source_of(file.stem, schema))
    try:
        records = read_records(data, schema)
    except UnreadableError as error:
        raise FetchError(f"the page does not fit {file}: {error}") from error
    if as_json:
        print_json([{"entity_key": key, "fields": fields} for key, fields in records.items()])
    elif schema.rows:
        names = list(schema.fields)
        print_table(names, ([as_text(record.get(name)) for name in names] for record in records.values()))
        say(f"{counted(len(records), 'row')}, told apart by {', '.join(schema.identity)}.")
    else:
        (record,) = records.values()
        cells = (
            [name, field.probe.type, field.rule, as_text(record.get(name))] for name, field in schema.fields.items()
        )
        print_table(["Field", "Type", "Rule", "Value"], cells)
