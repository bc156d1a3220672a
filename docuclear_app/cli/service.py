"""`ui` and `service`: Dagster's long-running processes, in a terminal or under a supervisor."""

from typing import TYPE_CHECKING, Annotated

import typer

from docuclear_app.cli.context import open_home
from docuclear_app.cli.output import AsJson, finish, print_json, say

if TYPE_CHECKING:
    from docuclear_dagster.services import Service

app = typer.Typer(help="Run unattended, under systemd or in a container.")
_Port = Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to serve on.")]


def ui(context: typer.Context, port: _Port = 3000) -> None:
    """Keep the home current, with Dagster's UI and daemon on 127.0.0.1. Ctrl+C stops them."""
    from docuclear_dagster.services import LOOPBACK, prepare_both

    home = open_home(context)
    checking = f"checking each source every {home.settings.check_every_minutes:g} min"
    _start(
        prepare_both(home, port), f"Serving {home.root} at http://{LOOPBACK}:{port}, and {checking}. Ctrl+C stops it."
    )


@app.command()
def daemon(context: typer.Context) -> None:
    """Keep the home current until stopped. It checks sources, assesses customers, sends alerts and takes backups."""
    from docuclear_dagster.services import prepare_daemon

    home = open_home(context)
    _start(prepare_daemon(home), f"Keeping {home.root} current.")


@app.command()
def webserver(
    context: typer.Context,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen. The UI has no sign-in.")] = "127.0.0.1",
    port: _Port = 3000,
    read_only: Annotated[bool, typer.Option("--read-only", help="Let nobody start or stop work from the UI.")] = False,
) -> None:
    """Serve Dagster's UI until stopped. The daemon does the work that is started there."""
    from docuclear_dagster.services import prepare_webserver

    home = open_home(context)
    _start(prepare_webserver(home, host, port, read_only=read_only), f"Serving {home.root} on port {port} of {host}.")


@app.command()
def check(context: typer.Context, as_json: AsJson = False) -> None:
    """Say whether the daemon is at work on the home. It exits 1 if the daemon has stopped or hung."""
    from docuclear_dagster.services import daemon_health

    health = daemon_health(open_home(context))
    if as_json:
        print_json({"ok": not health.problem, **health._asdict()})
    elif not health.problem:
        say("The daemon is running.")
    finish([health.problem] if health.problem else [])


def _start(service: "Service", announcement: str) -> None:
    if service.ignores_dagster_home:
        say(f"DAGSTER_HOME serves another home, so this one's runs are kept in {service.instance}.")
    say(announcement)
    service.start()
