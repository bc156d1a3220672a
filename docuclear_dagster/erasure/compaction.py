"""Clearing deleted rows from the disk, which Dagster has no call for. It changes no row."""

import sqlite3
from contextlib import closing
from typing import Any

import dagster as dg
import sqlalchemy as sql

from docuclear.base.errors import DocuClearError


def compact(instance: dg.DagsterInstance) -> None:
    """SQLite keeps deleted rows in its free pages, and in its write-ahead log. Postgres keeps dead rows too."""
    runs, events, schedules = _storages(instance)
    rewritten = set()
    for connect in (
        runs.connect,
        events.index_connection,
        lambda: _runless_events_connection(instance),
        schedules.connect,
    ):
        with connect() as connection:
            if connection.dialect.name == "postgresql" and connection.engine.url not in rewritten:
                _rewrite(connection)
                rewritten.add(connection.engine.url)
            path = sqlite_path(connection)
        if not path:
            continue
        try:
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
                database.execute("VACUUM")
                if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise sqlite3.OperationalError("it is in use")
        except sqlite3.OperationalError as error:
            raise DocuClearError(f"Cannot compact {path} ({error}). Stop the daemon, or free some space.") from error


def events_path(instance: dg.DagsterInstance) -> str | None:
    with _storages(instance)[1].index_connection() as connection:
        return sqlite_path(connection)


def sqlite_path(connection: sql.Connection) -> str | None:
    return connection.engine.url.database if connection.dialect.name == "sqlite" else None


def _rewrite(connection: sql.Connection) -> None:
    """A plain VACUUM leaves the bytes in place, and the planner's statistics quote rows until they are taken again."""
    try:
        connection.execute(sql.text("SET lock_timeout = '60s'"))
        connection.execute(sql.text("VACUUM (FULL, ANALYZE)"))
    except sql.exc.DBAPIError as error:
        cause = " ".join(str(error.orig).split())
        raise DocuClearError(f"Postgres cannot vacuum ({cause}). Stop the daemon, or free some space.") from error


def _storages(instance: dg.DagsterInstance) -> tuple[Any, Any, Any]:
    return instance.run_storage, instance.event_log_storage, instance.schedule_storage


def _runless_events_connection(instance: dg.DagsterInstance) -> Any:
    """On SQLite, events with no run have a database of their own, as each run has."""
    return _storages(instance)[1].run_connection("")
