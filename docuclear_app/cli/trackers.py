"""`tracker try`."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear_app.cli.context import named_home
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
    from docuclear.api import trackers
    from docuclear.documents.fields import as_text

    trial = trackers.try_tracker(named_home(context), file, page=page)
    if as_json:
        print_json(trial.records)
    elif trial.identity is not None:
        names = list(trial.fields)
        print_table(names, ([as_text(record.fields.get(name)) for name in names] for record in trial.records))
        say(f"{counted(len(trial.records), 'row')}, identified by {', '.join(trial.identity)}.")
    else:
        values = trial.records[0].fields
        cells = (
            [name, field.probe.type, field.rule, as_text(values.get(name))] for name, field in trial.fields.items()
        )
        print_table(["Field", "Type", "Rule", "Value"], cells)
