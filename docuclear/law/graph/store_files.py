"""Stores for the embedded engine, each sealed as one zip file in the home and read from a scratch copy.

The engine cannot be trusted with the only copy: it has no lock and no checksums, it can leave a large commit half
written, and it writes to any store that it opens. The zip file's checksums keep damage from being read as law.
"""

import io
import logging
import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from docuclear.base.errors import describe_error
from docuclear.base.files import is_abandoned, write_atomically
from docuclear.home.folder import Home
from docuclear.law.graph.embedded import EmbeddedEngine
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.loading import load_records
from docuclear.law.graph.schema import source_records, store_key
from docuclear.law.graph.versions import GraphCounts, Member

logger = logging.getLogger(__name__)

_SEAL = "seal.json"
_CORRUPTION_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError)


class _Seal(msgspec.Struct):
    key: str
    counts: GraphCounts
    files: list[str]


class _Store(NamedTuple):
    counts: GraphCounts
    files: dict[str, bytes]


class StoreFiles:
    def __init__(self, home: Home) -> None:
        self._archive, self.folder = home.archive, home.graph_folder / "stores"

    def path(self, member: Member) -> Path:
        return self.folder / f"{store_key(member)}.zip"

    def seal(self, member: Member) -> GraphCounts:
        if (store := _read(path := self.path(member))) is None:
            _write(path, store := self._build(member))
        return store.counts

    def open(self, member: Member) -> Engine:
        if (store := _read(path := self.path(member))) is None:
            store = self._build(member)
            try:
                _write(path, store)
            except OSError as error:  # a read-only copy of a home still answers
                logger.warning(
                    "The graph store of %s was built, but not saved. %s", member.source.id, describe_error(error)
                )
        return EmbeddedEngine(store.files)

    def keep_only(self, keys: set[str]) -> None:
        names = os.listdir(self.folder) if self.folder.exists() else []  # noqa: PTH208 (there may be 10,000)
        for path in (self.folder / name for name in names if name.removesuffix(".zip") not in keys):
            if path.is_dir():  # left by format 1: see `migrations.graph_format_1`
                shutil.rmtree(path)
            elif path.suffix != ".tmp" or is_abandoned(path):
                path.unlink(missing_ok=True)

    def damaged(self) -> list[Path]:
        return [path for path in sorted(self.folder.glob("*.zip")) if _read(path) is None and path.exists()]

    def _build(self, member: Member) -> _Store:
        if self.path(member).exists():
            logger.warning("The graph store of %s is damaged, so it is being built again.", member.source.id)
        engine = EmbeddedEngine(files={})
        counts = load_records(engine, [source_records(self._archive, member)])
        logger.info("Built the graph store of %s version %d.", member.source.id, member.version)
        return _Store(counts, engine.close())


def _read(path: Path) -> _Store | None:
    """None if the store is missing or damaged."""
    with suppress(FileNotFoundError, *_CORRUPTION_ERRORS), zipfile.ZipFile(io.BytesIO(path.read_bytes())) as packed:
        seal = msgspec.json.decode(packed.read(_SEAL), type=_Seal)
        # The names become paths, and a home may have come from anywhere.
        if seal.key == path.stem and not any(name.startswith("/") or ".." in name for name in seal.files):
            return _Store(seal.counts, {name: packed.read(name) for name in seal.files})
    return None


def _write(path: Path, store: _Store) -> None:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr(_SEAL, msgspec.json.encode(_Seal(path.stem, store.counts, list(store.files))))
        for name, content in store.files.items():
            packed.writestr(name, content)
    write_atomically(path, data.getvalue())
