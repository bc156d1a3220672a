"""A SurrealDB connection, and the embedded engine, with their sharp edges covered."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from surrealdb.connections.blocking_embedded import BlockingEmbeddedSurrealConnection

from docuclear.errors import StoreError


class Engine:
    """One open database."""

    _database: Any

    def query(self, statements: str, **parameters: Any) -> Any:
        """The last statement's result. The SDK's own `query` overlooks a failure in any statement but the first."""
        response = self._database.query_raw(statements, parameters)
        if "error" in response:
            raise StoreError(f"SurrealDB refused the query: {response['error']['message']}")
        for result in response["result"]:
            if result["status"] != "OK":
                raise StoreError(f"SurrealDB refused the query: {result['result']}")
        return response["result"][-1]["result"] if response["result"] else None

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None  # an embedded store's files are released only when the object is dropped


class Embedded(Engine):
    """The engine takes no lock: a writer holds the graph lock, and a reader opens a `PrivateCopy`."""

    def __init__(self, path: Path) -> None:
        self._database = BlockingEmbeddedSurrealConnection(f"surrealkv://{path}")
        self._database.connect()
        self._database.use("docuclear", "law")


class PrivateCopy(Embedded):
    """A private copy of a sealed store. The engine writes to any store that it opens."""

    def __init__(self, sealed: Path) -> None:
        self._folder = TemporaryDirectory(prefix="docuclear-graph-")
        super().__init__(shutil.copytree(sealed, Path(self._folder.name, "store"), copy_function=shutil.copyfile))
