"""`ui`."""

import os
import signal
import socket
import sys
from importlib.resources import files
from typing import Annotated

import typer

from docuclear.base.errors import InputError
from docuclear.home.folder import Home
from docuclear_app.cli.output import say

_HOST = "127.0.0.1"


def ui(
    context: typer.Context,
    port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="N", help="The port to serve on, at 127.0.0.1.")
    ] = 3000,
) -> None:
    """Keep the home current, with Dagster's UI and daemon. Ctrl+C stops them."""
    from docuclear_dagster.instance import open_instance
    from docuclear_dagster.instance_claim import claim_instance, dagster_home_folder

    home = Home.open(context.obj)
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise InputError(
            f"cannot serve on port {port} ({os.strerror(error.errno or 0)}): choose another with --port"
        ) from error
    every = home.settings.check_every_minutes
    folder = claim_instance(home)
    open_instance(home, thorough=True).dispose()
    if dagster_home_folder() not in (None, folder):
        say(f"DAGSTER_HOME serves another home, so this one's runs are kept in {folder}.")
    say(f"Serving {home.root} at http://{_HOST}:{port}, and checking each source every {every:g} min. Ctrl+C stops it.")
    sys.stdout.flush()
    workspace = str(files("docuclear_dagster") / "workspace.yaml")
    command = [sys.executable, "-m", "dagster", "dev", "-w", workspace, "--host", _HOST, "--port", str(port)]
    environment = {"DOCUCLEAR_HOME": str(home.root), "DAGSTER_HOME": str(folder), "DAGSTER_DISABLE_TELEMETRY": "1"}
    environment["PYTHONWARNINGS"] = "ignore:Function `dev_command` is superseded"  # by `dg dev`, another package
    # Dagster imports from its working directory, which must not be a folder that holds other people's files.
    os.chdir(folder)
    # A script's background job inherits an ignored SIGINT, and Dagster would then ignore SIGTERM too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execve(sys.executable, [*command, "--log-level", "warning"], os.environ | environment)
