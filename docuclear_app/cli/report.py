"""`report`: the static site."""

from pathlib import Path
from typing import Annotated

import typer

from docuclear_app.cli.context import current_actor, open_home
from docuclear_app.cli.output import AsJson, counted, finish, print_json, say


def report(
    context: typer.Context,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder to write to. Default: report/ in the home.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write every change as a redline, in a static site. It needs no server and no network."""
    from docuclear.api.report import build_report

    built = build_report(open_home(context), out, actor=current_actor())
    if as_json:
        print_json(built)
    else:
        say(
            f"{counted(built.changes, 'change')} in {counted(built.amendments, 'new version')},"
            f" from {counted(built.sources, 'source')}. Open {Path(built.path).as_uri()}"
        )
    finish(f"{source_id} is not shown in full. {problem}" for source_id, problem in built.problems.items())
