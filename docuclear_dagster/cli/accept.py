"""`accept`: taking a held page as a source's next version."""

from typing import Annotated

import typer

from docuclear.home import Home
from docuclear_dagster.cli.output import AsJson, print_json, say


def accept(
    context: typer.Context,
    source_id: Annotated[str, typer.Argument(metavar="SOURCE", help="A source whose latest page is held.")],
    as_json: AsJson = False,
) -> None:
    """Take a held page as a source's next version. A page is held when it looks like an error or another text."""
    from docuclear.sources.recording import accept_held

    home = Home.open(context.obj)
    row = accept_held(home, source_id)
    home.sightings.admit(home.ledger)
    if as_json:
        print_json({"sourceId": source_id, "version": row.raw.version, "sha256": row.raw.sha256})
    else:
        say(f"Accepted version {row.raw.version} of {source_id}. Run `docuclear sync` to record its changes.")
