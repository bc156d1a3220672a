"""The commands, put together, and the one place where an error becomes a message and an exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from docuclear.errors import InputError, describe_error
from docuclear_dagster.cli import (
    ask,
    backup,
    demo,
    doctor,
    erase,
    files,
    findings,
    graph,
    health,
    importing,
    profiles,
    proof,
    rules,
    show,
    sources,
    sync,
    timeline,
    trackers,
    ui,
)
from docuclear_dagster.cli.output import fail


def _with_commands(group: typer.Typer, *commands: Callable[..., None], **named: Callable[..., None]) -> typer.Typer:
    for name, command in ({command.__name__: command for command in commands} | named).items():
        group.command(name)(command)
    return group


app = _with_commands(
    typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None),
    demo.demo,
    sources.init,
    sources.add,
    sync.sync,
    health.status,
    health.retry,
    health.accept,
    timeline.timeline,
    timeline.history,
    timeline.series,
    show.show,
    graph.obligations,
    graph.impact,
    files.extract,
    files.diff,
    backup.backup,
    backup.restore,
    doctor.doctor,
    ui.ui,
)
_customer = _with_commands(
    typer.Typer(rich_markup_mode=None, help="Work with customers."),
    profiles.add,
    profiles.profile,
    ask.ask,
    profiles.evidence,
    findings.assess,
    findings.findings,
    findings.changes,
    proof.explain,
    proof.verify,
    proof.export,
    erase.erase,
    set=profiles.set_profile,
    list=profiles.list_customers,
)
_rules = _with_commands(
    typer.Typer(rich_markup_mode=None, help="Work with decision rules."),
    rules.check,
    rules.review,
    list=rules.list_rules,
)
_tracker = _with_commands(
    typer.Typer(rich_markup_mode=None, help="Work with field trackers."), **{"try": trackers.try_tracker}
)
app.command("import", cls=importing.ImportCommand)(importing.import_files)
app.add_typer(_tracker, name="tracker")
app.add_typer(_customer, name="customer")
app.add_typer(_rules, name="rules")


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
