"""The commands, put together, and the one place where an error becomes a message and an exit status."""

import atexit
import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from docuclear.errors import InputError, describe_error
from docuclear_dagster.cli import customers, demo, files, graph, sources, sync, timeline, ui
from docuclear_dagster.cli.output import fail

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
customer_app = typer.Typer(rich_markup_mode=None, help="Work with customers.")

for command in (
    demo.demo,
    sources.add,
    sync.sync,
    sources.status,
    sources.accept,
    timeline.timeline,
    graph.show,
    graph.obligations,
    graph.impact,
    files.extract,
    files.diff,
    ui.ui,
):
    app.command()(command)
customer_app.command()(customers.add)
app.add_typer(customer_app, name="customer")


@app.callback()
def _options(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder that holds the data. Default: DOCUCLEAR_HOME, else this folder."),
    ] = None,
) -> None:
    """Watch regulation: which provision changed, when, and which customers it reaches."""
    context.obj = home


def main() -> None:
    # Imports and readers make many objects that live to the end, which the default has scanned again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        sys.exit(app(_home_first(sys.argv[1:]) or ["--help"], standalone_mode=False))
    except typer.TyperException as error:
        fail(f"{error.format_message()} (--help shows the usage)", 2)
    except InputError as error:
        fail(str(error), 2)
    except Exception as error:
        if os.environ.get("DOCUCLEAR_DEBUG"):
            raise
        fail(describe_error(error), 1)


def _home_first(arguments: list[str]) -> list[str]:
    """People type --home after the command as often as before it."""
    for start, argument in enumerate(arguments):
        end = start + (2 if argument == "--home" else 1)
        if argument.partition("=")[0] == "--home" and end <= len(arguments):
            return arguments[start:end] + arguments[:start] + arguments[end:]
    return arguments
