"""Where the graph's databases are kept: what is asked of such a place, and the home's own folders."""

import shutil
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from docuclear.files import flush_to_disk
from docuclear.graph.engine import Embedded, Engine, PrivateCopy
from docuclear.graph.versions import GraphVersion, GraphVersions

_CONTENTS = "contents"


class DraftStore(Protocol):
    """The database behind a draft."""

    def exists(self) -> bool: ...

    def inheritance(self) -> bytes | None:
        """The contents that the version before was sealed with, if its database is sound and can be copied."""

    def inherit(self) -> None:
        """Makes that copy."""

    def disinherit(self) -> None:
        """No later draft starts from it."""

    def open(self) -> Engine:
        """Creates it if need be."""

    def flush(self) -> None: ...

    def seal(self, fingerprint: str, contents: bytes) -> None:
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
        return _DraftFolder(folder / "store", *map(self._versions.store_path, (version_id - 1, version_id)))

    def find(self, version: GraphVersion) -> Engine | None:
        path = self._versions.store_path(version.id)
        return _private_copy(path, version.sealed_at) if path.exists() else None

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
    def __init__(self, path: Path, previous: Path, destination: Path) -> None:
        self._path, self._previous, self._destination = path, previous, destination

    def exists(self) -> bool:
        return self._path.exists()

    def inheritance(self) -> bytes | None:
        with suppress(OSError):
            checksum, _, contents = (self._previous / _CONTENTS).read_bytes().partition(b"\n")
            if checksum == _checksum(self._previous, contents):
                return contents
        return None

    def inherit(self) -> None:
        shutil.copytree(self._previous, self._path, copy_function=shutil.copyfile)
        (self._path / _CONTENTS).unlink()

    def disinherit(self) -> None:
        (self._previous / _CONTENTS).unlink(missing_ok=True)

    def open(self) -> Engine:
        return Embedded(self._path)

    def flush(self) -> None:
        for path in (*self._path.rglob("*"), self._path):
            flush_to_disk(path)

    def seal(self, fingerprint: str, contents: bytes) -> None:
        (self._path / _CONTENTS).write_bytes(_checksum(self._path, contents) + b"\n" + contents)
        self.flush()
        self._destination.parent.mkdir(exist_ok=True)
        self._path.rename(self._destination)
        flush_to_disk(self._destination.parent)


def _checksum(store: Path, contents: bytes) -> bytes:
    """So that damage to one store is never handed down to the next."""
    checksum = zlib.crc32(contents)
    for path in sorted(store.glob("*/*")):
        with path.open("rb", buffering=0) as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return b"%08x" % checksum


@lru_cache(maxsize=8)
def _private_copy(store: Path, _sealed_at: object) -> PrivateCopy:
    """Shared, because each opening of a store leaks threads. The time tells apart two homes made at one path."""
    return PrivateCopy(store)
