"""Where the graph's databases are kept: what is asked of such a place, and the home's own folders."""

import shutil
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from docuclear.files import flush_to_disk
from docuclear.graph.engine import Embedded, Engine, Snapshot
from docuclear.graph.versions import GraphVersion, GraphVersions


class DraftStore(Protocol):
    """The database behind a draft."""

    def exists(self) -> bool: ...

    def open(self) -> Engine:
        """Creates it if need be."""

    def flush(self) -> None: ...

    def seal(self, fingerprint: str) -> None:
        """In one step, makes the closed database the one that readers of its version find."""


class Stores(Protocol):
    """Only `find` may be called without the graph lock."""

    def draft(self, folder: Path, version_id: int) -> DraftStore:
        """Deleting the folder throws the draft away."""

    def find(self, version: GraphVersion) -> Engine | None:
        """The version's sealed database, if it is here."""

    def prune(self, current_id: int, kept: int) -> None: ...


class Folders:
    """An embedded store for each version."""

    def __init__(self, graph_folder: Path) -> None:
        self._versions = GraphVersions(graph_folder)

    def draft(self, folder: Path, version_id: int) -> DraftStore:
        return _DraftFolder(folder / "store", self._versions.store_path(version_id))

    def find(self, version: GraphVersion) -> Engine | None:
        path = self._versions.store_path(version.id)
        return _snapshot(path, version.sealed_at) if path.exists() else None

    def prune(self, current_id: int, kept: int) -> None:
        for store in sorted(self._versions.store_path(current_id).parent.glob("[0-9]*"))[:-kept]:
            self.remove(store)

    def remove(self, store: Path) -> None:
        if store.exists():
            # Moved first, so that a half-deleted store is never taken for a sealed one.
            pruned = self._versions.folder / "pruned"
            shutil.rmtree(pruned, ignore_errors=True)
            shutil.rmtree(store.rename(pruned))


class _DraftFolder:
    def __init__(self, path: Path, destination: Path) -> None:
        self._path, self._destination = path, destination

    def exists(self) -> bool:
        return self._path.exists()

    def open(self) -> Engine:
        return Embedded(self._path)

    def flush(self) -> None:
        for path in (*self._path.rglob("*"), self._path):
            flush_to_disk(path)

    def seal(self, fingerprint: str) -> None:
        self.flush()
        self._destination.parent.mkdir(exist_ok=True)
        self._path.rename(self._destination)
        flush_to_disk(self._destination.parent)


@lru_cache(maxsize=8)
def _snapshot(store: Path, _sealed_at: object) -> Snapshot:
    """Shared, because each opening of a store leaks threads. The time tells apart two homes made at one path."""
    return Snapshot(store)
