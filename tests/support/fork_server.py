"""Runs `docuclear` commands in processes forked from a server that has already imported the product.

Imports are most of a command's cost. A forked command is still the real `main()` in a process of its own, with its own
arguments, environment, folder, output and exit status, and it shares no state with the test or with other commands.
It cannot show what a command imports, or that it starts at all: for that, run `COMMAND` or the installed wheel.
"""

import atexit
import gc
import importlib
import os
import pickle
import pkgutil
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from functools import partialmethod
from pathlib import Path

TIMEOUT_SECONDS = 300
# Python or a library reads these as it starts, so a server serves only the values that it was started with.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "TERM", "TYPER_", "POLARS_", "NO_COLOR", "FORCE_COLOR")
_idle_servers = {}


def run_forked(command, cwd=None):
    """As `subprocess.run` with the output captured as text. Each thread that calls it at once gets its own server."""
    idle = _idle_servers.setdefault(frozenset(v for v in os.environ.items() if v[0].startswith(_READ_AT_START)), [])
    try:
        server = idle.pop()
    except IndexError:
        server = _start_server()
    with tempfile.NamedTemporaryFile("r") as stdout, tempfile.NamedTemporaryFile("r") as stderr:
        request = list(map(str, command)), dict(os.environ), Path.cwd() / (cwd or ""), stdout.name, stderr.name
        pickle.dump(request, server.stdin)
        server.stdin.flush()
        status = pickle.load(server.stdout)
        idle.append(server)
        return subprocess.CompletedProcess(command, status, stdout.read(), stderr.read())


def _start_server():
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    server = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(server.communicate)  # it ends when its input does
    return server


def _serve():
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.disable()
    preload(scratch := Path(tempfile.mkdtemp(prefix="docuclear-fork-server-")))
    gc.freeze()  # or each child's collector would copy all the server's memory
    gc.enable()
    while requests.peek(1):
        request = pickle.load(requests)
        if (child := os.fork()) == 0:
            requests.close()
            answers.close()
            _run_command(*request)
        pickle.dump(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), answers)
        answers.flush()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def preload(scratch):
    """Does once what each command would. It must not use polars, DuckDB or SurrealDB: a fork inherits no threads."""
    import jinja2

    from docuclear.home.folder import Home
    from docuclear.law.rules.pack_files import pack_files
    from docuclear.law.rules.rulebook import read_rulebook

    for package in map(importlib.import_module, ("docuclear", "docuclear_dagster", "docuclear_app.cli")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    _warm_up_dagster(scratch / "dagster")
    read_rulebook(pack_files(Home(scratch)))  # the product keeps the shipped packs once it has read them
    # Jinja's own cache, so that only the first command compiles a template.
    cache = jinja2.FileSystemBytecodeCache(str(scratch))
    jinja2.Environment.__init__ = partialmethod(jinja2.Environment.__init__, bytecode_cache=cache)


def _warm_up_dagster(folder):
    """Dagster imports much of itself only as it opens an instance and runs a job."""
    import dagster as dg

    from docuclear_dagster.definitions import defs
    from tests.support.dagster_setup import read_migrations_once

    read_migrations_once()
    defs.resolve_all_job_defs()
    folder.mkdir()
    with dg.DagsterInstance.local_temp(str(folder), overrides={"telemetry": {"enabled": False}}) as instance:
        quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
        dg.materialize_to_memory([dg.asset(name="nothing")(lambda: None)], run_config=quiet, instance=instance)


def _run_command(arguments, environment, folder, stdout, stderr):
    from docuclear_app.cli.app import main

    status = 1
    try:
        signal.alarm(TIMEOUT_SECONDS)
        for descriptor, path in ((1, stdout), (2, stderr)):
            os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
        os.environ.clear()
        os.environ.update(environment)
        os.chdir(folder)
        sys.argv, tempfile.tempdir = arguments, None
        # Typer takes the command's name from this module, and a spawned worker imports it.
        vars(sys.modules["__main__"]).update(__file__=arguments[0], __spec__=None, __package__=None)
        main()
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        # What Python does at exit, less the freeing of every module.
        try:
            threading._shutdown()
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)


if __name__ == "__main__":
    _serve()
