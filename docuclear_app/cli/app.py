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

from docuclear.base.errors import InputError, describe_error
from docuclear_app.cli.help import PlainCommand, PlainGroup
from docuclear_app.cli.output import fail, say

# Each command's module and function, under its heading in the help. Only the one that is run is imported, which keeps
# start-up short.
_COMMANDS = {
    "Watching": {
        "demo": "demo.demo",
        "init": "sources.init",
        "add": "sources.add",
        "sync": "sync.sync",
        "ui": "ui.ui",
        "status": "health.status",
    },
    "Reading": {
        "timeline": "timeline.timeline",
        "report": "report.report",
        "show": "show.show",
        "history": "timeline.history",
        "series": "timeline.series",
        "obligations": "graph.obligations",
        "impact": "graph.impact",
        "provenance": "provenance.provenance",
    },
    "Managing sources": {
        "import": "importing.import_files",
        "retry": "health.retry",
        "accept": "accept.accept",
        "pause": "lifecycle.pause",
        "resume": "lifecycle.resume",
        "retire": "lifecycle.retire",
        "repoint": "lifecycle.repoint",
    },
    "Any file, with no home": {
        "extract": "files.extract",
        "diff": "files.diff",
        "table": "table.table",
    },
    "Upkeep": {
        "backup": "backup.backup",
        "restore": "backup.restore",
        "doctor": "doctor.doctor",
    },
    "Groups of commands": {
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
    },
}
_GROUPS = {
    "customer": "Add customers, assess them, and prove the results.",
    "alerts": "List, test and send alerts by e-mail, chat or webhook.",
    "rules": "List, check and review the decision rules.",
    "tracker": "Try a field tracker, which follows values on a page.",
}
_EPILOG = "New here? Run `docuclear demo`. Each command has its own --help."


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """With the one command that `words` begin with, or else with all."""
    every = [(heading, *command) for heading, commands in _COMMANDS.items() for command in commands.items()]
    named = [(heading, name, path) for heading, name, path in every if name.split() == [*words[: len(name.split())]]]
    app = typer.Typer(cls=PlainGroup, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(epilog=_EPILOG, context_settings={"help_option_names": ["-h", "--help"]})(_options)
    groups = {"": app}
    for heading, name, path in named or every:
        group, _, word = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(cls=PlainGroup, rich_markup_mode=None, help=_GROUPS[group])
            app.add_typer(groups[group], name=group, rich_help_panel=heading)
        module_name, function = path.split(".")
        module = import_module(f"docuclear_app.cli.{module_name}")
        kind = getattr(module, "Command", PlainCommand)
        groups[group].command(word, cls=kind, rich_help_panel=None if group else heading)(getattr(module, function))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"docuclear {version('docuclear')}")
        raise typer.Exit


def _options(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder that holds the data. Default: DOCUCLEAR_HOME, else this folder."),
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Watch regulation: which provision changed, when, and which customers it reaches."""
    context.obj = home


def main() -> None:
    # Imports and readers make many objects that live to the end, which the default has scanned again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # httpx does without its own command line, whose imports would be a tenth of an idle `sync`.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the law has signs that some terminals lack
    home, words = _home_apart(sys.argv[1:])
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    elif " ".join(words) in ("", *_GROUPS):
        words = [*words, "--help"]
    try:
        _finish_erasures(home, words)
        status = build_app(words)([*home, *words], standalone_mode=False)
        sys.stdout.flush()  # here, where a closed pipe can still be caught
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it as it exits
        sys.exit(1)
    except typer.TyperException as error:
        fail(_usage_error(error), 2)
    except InputError as error:
        fail(str(error), 2)
    except Exception as error:
        if os.environ.get("DOCUCLEAR_DEBUG"):
            raise
        fail(describe_error(error), 1)


def _finish_erasures(home_option: list[str], words: list[str]) -> None:
    """It costs an ordinary command one look at a folder. `customer erase` sees to them itself."""
    typed = (home_option[1:] or [option.partition("=")[2] for option in home_option] or [""])[0]
    root = Path(typed or os.environ.get("DOCUCLEAR_HOME") or ".").expanduser()
    if any(root.glob("customers/.eras*-*")) and words[:2] != ["customer", "erase"]:
        from docuclear.home.folder import Home
        from docuclear_app.cli.unfinished import finish_erasures

        if (home := Home(root)).exists:
            finish_erasures(home, at_once=words[:1] in (["doctor"], ["backup"]))


def _usage_error(error: typer.TyperException) -> str:
    message = error.format_message().replace("Value error, ", "")
    if "unexpected extra argument" in message:
        message += ". Put quotes round a value that has spaces"
    command = context.command_path if (context := getattr(error, "ctx", None)) else "docuclear"
    return f"{message if message.endswith(('.', '?')) else f'{message}.'} See `{command} --help`."


def _home_apart(arguments: list[str]) -> tuple[list[str], list[str]]:
    """People type --home after the command as often as before it."""
    for start, argument in enumerate(arguments):
        end = start + (2 if argument == "--home" else 1)
        if argument.partition("=")[0] == "--home" and end <= len(arguments):
            return arguments[start:end], arguments[:start] + arguments[end:]
    return [], arguments
