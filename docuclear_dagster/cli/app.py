"""The commands, put together, and the one place where an error becomes a message and an exit status."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from docuclear.errors import InputError, describe_error
from docuclear_dagster.cli.output import fail

# Each command's module and function. Only the one that is run is imported, which keeps start-up short.
_COMMANDS = {
    "demo": "demo.demo",
    "init": "sources.init",
    "add": "sources.add",
    "import": "importing.import_files",
    "sync": "sync.sync",
    "status": "health.status",
    "retry": "health.retry",
    "accept": "health.accept",
    "pause": "lifecycle.pause",
    "resume": "lifecycle.resume",
    "repoint": "lifecycle.repoint",
    "retire": "lifecycle.retire",
    "report": "report.report",
    "timeline": "timeline.timeline",
    "history": "timeline.history",
    "series": "timeline.series",
    "show": "show.show",
    "obligations": "graph.obligations",
    "impact": "graph.impact",
    "extract": "files.extract",
    "diff": "files.diff",
    "provenance": "provenance.provenance",
    "table": "table.table",
    "backup": "backup.backup",
    "restore": "backup.restore",
    "doctor": "doctor.doctor",
    "ui": "ui.ui",
    "customer add": "profiles.add",
    "customer set": "profiles.set_profile",
    "customer list": "profiles.list_customers",
    "customer profile": "profiles.profile",
    "customer ask": "ask.ask",
    "customer evidence": "profiles.evidence",
    "customer assess": "findings.assess",
    "customer findings": "findings.findings",
    "customer changes": "findings.changes",
    "customer report": "customer_report.report",
    "customer alerts": "alerts.customer_alerts",
    "customer explain": "proof.explain",
    "customer verify": "proof.verify",
    "customer export": "proof.export",
    "customer erase": "erase.erase",
    "alerts list": "alerts.list_alerts",
    "alerts send": "alerts.send",
    "alerts test": "alerts.test",
    "rules list": "rules.list_rules",
    "rules check": "rules.check",
    "rules review": "rules.review",
    "tracker try": "trackers.try_tracker",
}
_GROUPS = {
    "customer": "Work with customers.",
    "alerts": "Work with alerts.",
    "rules": "Work with decision rules.",
    "tracker": "Work with field trackers.",
}


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """With the one command that `words` begin with, or else with all."""
    named = [name for name in _COMMANDS if name.split() == list(words[: len(name.split())])]
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_options)
    groups = {"": app}
    for name in named or _COMMANDS:
        group, _, word = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(rich_markup_mode=None, help=_GROUPS[group])
            app.add_typer(groups[group], name=group)
        module_name, function = _COMMANDS[name].split(".")
        module = import_module(f"docuclear_dagster.cli.{module_name}")
        groups[group].command(word, cls=getattr(module, "Command", None))(getattr(module, function))
    return app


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
    # Each takes a tenth of an idle `sync`: httpx's own command line, and pydantic's search of every installed package.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the law has signs that some terminals lack
    home, words = _home_apart(sys.argv[1:])
    try:
        sys.exit(build_app(words)([*home, *words] or ["--help"], standalone_mode=False))
    except typer.TyperException as error:
        fail(f"{error.format_message()} (--help shows the usage)", 2)
    except InputError as error:
        fail(str(error), 2)
    except Exception as error:
        if os.environ.get("DOCUCLEAR_DEBUG"):
            raise
        fail(describe_error(error), 1)


def _home_apart(arguments: list[str]) -> tuple[list[str], list[str]]:
    """People type --home after the command as often as before it."""
    for start, argument in enumerate(arguments):
        end = start + (2 if argument == "--home" else 1)
        if argument.partition("=")[0] == "--home" and end <= len(arguments):
            return arguments[start:end], arguments[:start] + arguments[end:]
    return [], arguments
