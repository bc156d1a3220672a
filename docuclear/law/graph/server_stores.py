"""Stores on a SurrealDB server: a database for each, in a namespace of the workspace's own.

A database is sealed by a last record, which holds its counts. Every record has a fixed id, so the last request of a
writer that died cannot add to the next writer's work.
"""

import logging
import re
from typing import Any

import msgspec

from docuclear.base.errors import StoreError
from docuclear.home.folder import Home
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.loading import load_records
from docuclear.law.graph.remote import RemoteEngine
from docuclear.law.graph.schema import source_records, store_key
from docuclear.law.graph.versions import GraphCounts, Member
from docuclear.law.migrations.graph_format_1 import FORMAT_1_DATABASE

logger = logging.getLogger(__name__)

_STORE = re.compile(rf"s_\w+|{FORMAT_1_DATABASE}")


class ServerStores:
    def __init__(self, url: str, home: Home) -> None:
        self._home, self.namespace = home, "docuclear_" + re.sub(r"\W", "", home.workspace_id)
        self.connection = RemoteEngine(url, self.namespace)
        self.connection.query(f"DEFINE NAMESPACE IF NOT EXISTS {self.namespace}")  # an outage shows at once

    def seal(self, member: Member) -> GraphCounts:
        database = _Database(self.connection, key := store_key(member))
        if counts := database.sealed_counts():
            return counts
        with self._home.lock(f"stores/{key[:2]}"):
            if counts := database.sealed_counts():
                return counts
            self.connection.query(f"REMOVE DATABASE IF EXISTS {database.name}; DEFINE DATABASE {database.name}")
            counts = load_records(database, [source_records(self._home.archive, member)])
            database.query("CREATE Seal:store CONTENT $counts", counts=msgspec.to_builtins(counts))
            logger.info("Loaded %s version %d into the graph server.", member.source.id, member.version)
            return counts

    def open(self, member: Member) -> Engine:
        self.seal(member)
        return _SealedDatabase(self.connection, store_key(member))

    def keep_only(self, keys: set[str]) -> None:
        for name in self.databases():
            if name.removeprefix("s_") not in keys:
                with self._home.lock(f"stores/{name.removeprefix('s_')[:2]}"):
                    self.connection.query(f"REMOVE DATABASE IF EXISTS {name}")

    def databases(self) -> list[str]:
        return sorted(filter(_STORE.fullmatch, self.connection.query("INFO FOR NAMESPACE")["databases"]))


class _Database(Engine):
    """All share one connection, so each request names its database."""

    def __init__(self, connection: Engine, key: str) -> None:
        self._connection, self.name = connection, f"s_{key}"

    def query(self, statements: str, **parameters: Any) -> Any:
        return self._connection.query(f"USE DB {self.name}; {statements}", **parameters)

    def sealed_counts(self) -> GraphCounts | None:
        rows = self._connection.query(f"USE DB {self.name}; SELECT nodes, edges FROM Seal:store")
        return GraphCounts(**rows[0]) if rows else None


class _SealedDatabase(_Database):
    """A database that is removed while open answers every query with nothing, so its seal is checked each time."""

    def query(self, statements: str, **parameters: Any) -> Any:
        answer = super().query(statements, **parameters)
        if not self.sealed_counts():
            raise StoreError("This version of a source was removed from the server while it was being read. Try again.")
        return answer
