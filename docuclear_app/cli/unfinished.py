"""Finishing the erasures that were cut short, before a command does its own work."""

from contextlib import suppress
from datetime import timedelta

from docuclear.base.clock import now
from docuclear.base.errors import describe_error
from docuclear.customers.erasure import read_note, unfinished_erasures
from docuclear.home.folder import Home
from docuclear_app.cli.output import warn

_RETRY_AFTER = timedelta(hours=1)  # a bucket that is out of reach must not slow every command


def finish_erasures(home: Home, *, at_once: bool, except_for: str | None = None) -> None:
    """`at_once` retries one that has just failed. Nothing here fails the command, and `doctor` reports what is left."""
    try:
        home = Home.open(home.root)
        with suppress(BlockingIOError), home.lock("erasure", wait=False):  # or else its process is still at work
            for org_id in unfinished_erasures(home):
                tried_at = read_note(home, org_id).tried_at
                if org_id != except_for and (at_once or tried_at is None or abs(now() - tried_at) > _RETRY_AFTER):
                    _finish(home, org_id)
    except Exception as error:
        warn(f"warning: an erasure that was cut short could not be finished: {describe_error(error)}")


def _finish(home: Home, org_id: str) -> None:
    from docuclear.operations.backups.erasure import finish_erasure
    from docuclear.operations.pipeline.presence import at_work
    from docuclear_app.cli.erase import forget_in_dagster
    from docuclear_dagster.resources.backups import open_repository

    warn(f"Finishing the erasure of {org_id}.")
    with at_work(home, "erase"):
        for problem in finish_erasure(home, org_id, open_repository, forget_in_dagster).problems:
            warn(f"warning: the erasure of {org_id} is unfinished: {problem}")
