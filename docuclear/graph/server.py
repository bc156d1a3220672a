"""The graph on a SurrealDB server: a database for each version, in a namespace of the workspace's own.

A database cannot be renamed, so it is sealed by a last record, which holds the fingerprint of what it was built from.
Its name ends at random, so that a dead writer's last request cannot land in the next writer's draft.
"""

import re
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from docuclear.errors import StoreError
from docuclear.files import write_atomically
from docuclear.graph.engine import Engine
from docuclear.graph.remote import Remote
from docuclear.graph.stores import DraftStore
from docuclear.graph.versions import GraphVersion

_NAME = re.compile(r"v(\d+)_[0-9a-f]{12}")
_SEAL = "SELECT VALUE fingerprint FROM Seal:version"


class Server:
    def __init__(self, url: str, workspace_id: str) -> None:
        self._url = url
        self.namespace = "docuclear_" + re.sub(r"\W", "", workspace_id)

    def draft(self, folder: Path, version_id: int) -> DraftStore:
        return _DraftDatabase(self, folder / "database", version_id)

    def find(self, version: GraphVersion) -> Engine | None:
        for name in self.databases(version.id):
            engine = self.connect(name)
            # A restored home may have given this number to other contents.
            if engine.query(_SEAL) == [version.fingerprint]:
                return _Sealed(engine)
            engine.close()
        return None

    def prune(self, current_id: int, kept: int) -> None:
        self.remove(lambda version_id: version_id <= current_id - kept)

    def connect(self, database: str) -> Engine:
        return Remote(self._url, self.namespace, database)

    def administer(self, statement: str) -> Any:
        with closing(Remote(self._url)) as engine:
            return engine.query(f"DEFINE NAMESPACE IF NOT EXISTS {self.namespace}; USE NS {self.namespace};{statement}")

    def databases(self, version_id: int | None = None) -> dict[str, int]:
        """Each one's version, by name."""
        names = filter(None, map(_NAME.fullmatch, self.administer("INFO FOR NAMESPACE")["databases"]))
        return {name[0]: int(name[1]) for name in names if version_id in (None, int(name[1]))}

    def remove(self, is_unwanted: Callable[[int], bool]) -> None:
        for name, version_id in self.databases().items():
            if is_unwanted(version_id):
                self.administer(f"REMOVE DATABASE IF EXISTS {name}")


class _DraftDatabase:
    def __init__(self, server: Server, name_path: Path, version_id: int) -> None:
        self._server, self._name_path, self._version_id = server, name_path, version_id

    def exists(self) -> bool:
        names = self._server.databases(self._version_id)  # first, so that an outage fails the run, not each source
        return self._name_path.exists() and self._name_path.read_text() in names

    def inheritance(self) -> None:
        """A server cannot copy a database, so each draft starts empty."""

    def inherit(self) -> None:
        raise AssertionError("there is nothing to inherit")

    def disinherit(self) -> None:
        pass

    def open(self) -> Engine:
        if not self._name_path.exists():
            self._server.remove(lambda version_id: version_id == self._version_id)  # drafts that were thrown away
            name = f"v{self._version_id:06d}_{uuid.uuid4().hex[:12]}"
            self._server.administer(f"DEFINE DATABASE {name}; USE DB {name}; DEFINE TABLE Seal")
            write_atomically(self._name_path, name.encode())
        return self._server.connect(self._name_path.read_text())

    def flush(self) -> None:
        """The server keeps what it has acknowledged."""

    def seal(self, fingerprint: str, contents: bytes) -> None:
        with closing(self.open()) as engine:
            self._name_path.unlink()  # a sealed database is never again a draft
            engine.query("CREATE Seal:version SET fingerprint = $fingerprint", fingerprint=fingerprint)


class _Sealed(Engine):
    """A database that was pruned while it was open answers every query with nothing, so each answer is vouched for."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def query(self, statements: str, **parameters: Any) -> Any:
        answer = self._engine.query(statements, **parameters)
        if not self._engine.query(_SEAL):
            raise StoreError("this graph version was removed from the server while it was read: ask again")
        return answer

    def close(self) -> None:
        self._engine.close()
