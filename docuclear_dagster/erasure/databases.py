"""Finding and deleting rows in Dagster's three databases."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import dagster as dg
import sqlalchemy as sql

from docuclear.errors import DocuClearError

Named = re.Pattern[str]


def run_names(instance: dg.DagsterInstance, run: dg.DagsterRun, named: Named) -> bool:
    """Whether its config, its tags or any of its events names the customer."""
    if named.search(dg.serialize_value(run)):
        return True
    with _storages(instance)[1].run_connection(run.run_id) as connection:
        events = connection.execute(sql.text("SELECT event FROM event_logs WHERE run_id = :id"), {"id": run.run_id})
        return any(named.search(event) for event in events.scalars().all())


def delete_requests(instance: dg.DagsterInstance, named: Named, owners: Sequence[str]) -> int:
    """The ticks and backfills of `owners` that name the customer, and any heartbeat that quotes their errors."""
    runs, _, schedules = _storages(instance)
    with schedules.connect() as connection:
        count = _delete(connection, "job_ticks", "id", _matching(connection, "job_ticks", "tick_body", named, owners))
    with runs.connect() as connection:
        backfills = _matching(connection, "bulk_actions", "body", named, owners, key="key")
        _delete(connection, "backfill_tags", "backfill_id", backfills)
        _delete(connection, "daemon_heartbeats", "id", _matching(connection, "daemon_heartbeats", "body", named, [""]))
        return count + _delete(connection, "bulk_actions", "key", backfills)


def delete_events(instance: dg.DagsterInstance, named: Named, assets: Sequence[dg.AssetKey]) -> int:
    """What deleting runs leaves: events that were reported with no run, and each asset's copy of its last one."""
    names = [key.to_user_string() for key in assets]
    with _runless(instance) as connection:
        _delete(connection, "event_logs", "id", _matching(connection, "event_logs", "event", named, names))
    with _storages(instance)[1].index_connection() as connection:
        events = _matching(connection, "event_logs", "event", named, names)
        _delete(connection, "asset_event_tags", "event_id", events)
        # Dagster looks the last one up in the events when it has no copy.
        forget = "UPDATE asset_keys SET last_materialization = NULL, last_run_id = NULL WHERE asset_key = :key"
        connection.execute(sql.text(forget), [{"key": key.to_string()} for key in assets])
        return _delete(connection, "event_logs", "id", events)


def compact(instance: dg.DagsterInstance) -> None:
    """SQLite keeps deleted rows in its free pages, and in its write-ahead log. Postgres keeps dead rows too."""
    runs, events, schedules = _storages(instance)
    for connect, tables in [
        (runs.connect, "runs, run_tags, bulk_actions, backfill_tags, daemon_heartbeats"),
        (events.index_connection, "event_logs, asset_event_tags, asset_keys, dynamic_partitions"),
        (schedules.connect, "job_ticks"),
    ]:
        with connect() as connection:
            if connection.dialect.name == "postgresql":
                _rewrite(connection, tables)
    for connect in (runs.connect, events.index_connection, lambda: _runless(instance), schedules.connect):
        with connect() as connection:
            path = sqlite_path(connection)
        if not path:
            continue
        try:
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
                database.execute("VACUUM")
                if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise sqlite3.OperationalError("it is in use")
        except sqlite3.OperationalError as error:
            raise DocuClearError(f"cannot compact {path} ({error}): stop `docuclear ui`, or free space") from error


def events_path(instance: dg.DagsterInstance) -> str | None:
    with _storages(instance)[1].index_connection() as connection:
        return sqlite_path(connection)


def sqlite_path(connection: sql.Connection) -> str | None:
    return connection.engine.url.database if connection.dialect.name == "sqlite" else None


def _rewrite(connection: sql.Connection, tables: str) -> None:
    """A plain VACUUM leaves the bytes in place, and the planner's statistics quote rows until they are taken again."""
    try:
        connection.execute(sql.text("SET lock_timeout = '60s'"))
        connection.execute(sql.text(f"VACUUM (FULL, ANALYZE) {tables}"))
    except sql.exc.DBAPIError as error:
        cause = " ".join(str(error.orig).split())
        raise DocuClearError(f"Postgres cannot compact {tables} ({cause}): stop the daemon, or free space") from error


def _storages(instance: dg.DagsterInstance) -> tuple[Any, Any, Any]:
    return instance.run_storage, instance.event_log_storage, instance.schedule_storage


def _runless(instance: dg.DagsterInstance) -> Any:
    """On SQLite, events with no run have a database of their own, as each run has."""
    return _storages(instance)[1].run_connection("")


def _matching(
    connection: sql.Connection, table: str, body: str, named: Named, owners: Sequence[str], key: str = "id"
) -> list[object]:
    owned = sql.or_(*(sql.column(body).contains(f'"{owner}"' if owner else "", autoescape=True) for owner in owners))
    query: Any = sql.select(sql.column(key), sql.column(body)).select_from(sql.table(table)).where(owned)
    return [found for found, text in connection.execute(query) if named.search(text)]


def _delete(connection: sql.Connection, table: str, key: str, values: Sequence[object]) -> int:
    if values:
        connection.execute(sql.text(f"DELETE FROM {table} WHERE {key} = :value"), [{"value": v} for v in values])
    return len(values)
