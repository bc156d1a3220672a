"""Embedded stores, each sealed as one zip file in the home. The zip's checksums keep damage from being read as law."""

import io
import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from docuclear.base.files import is_abandoned, write_atomically
from docuclear.home.folder import Home
from docuclear.law.graph.embedded import Embedded
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.shape import source_records, store_key
from docuclear.law.graph.versions import Counts, Member
from docuclear.law.graph.writes import fill

_SEAL = "seal.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError)


class _Seal(msgspec.Struct):
    key: str
    counts: Counts
    files: list[str]


class _Store(NamedTuple):
    counts: Counts
    files: dict[str, bytes]


class StoreFiles:
    def __init__(self, home: Home) -> None:
        self._archive, self.folder = home.archive, home.graph_folder / "stores"

    def path(self, member: Member) -> Path:
        return self.folder / f"{store_key(member)}.zip"

    def seal(self, member: Member) -> Counts:
        if (store := _read(path := self.path(member))) is None:
            _write(path, store := self._build(member))
        return store.counts

    def open(self, member: Member) -> Engine:
        if (store := _read(path := self.path(member))) is None:
            store = self._build(member)
            with suppress(OSError):  # a read-only copy of a home still answers
                _write(path, store)
        return Embedded(store.files)

    def keep_only(self, keys: set[str]) -> None:
        names = os.listdir(self.folder) if self.folder.exists() else []  # noqa: PTH208 (there may be 10,000)
        for path in (self.folder / name for name in names if name.removesuffix(".zip") not in keys):
            if path.is_dir():  # format 1 had one for each whole graph
                shutil.rmtree(path)
            elif path.suffix != ".tmp" or is_abandoned(path):
                path.unlink(missing_ok=True)

    def damaged(self) -> list[Path]:
        return [path for path in sorted(self.folder.glob("*.zip")) if _read(path) is None and path.exists()]

    def _build(self, member: Member) -> _Store:
        engine = Embedded(files={})
        return _Store(fill(engine, [source_records(self._archive, member)]), engine.close())


def _read(path: Path) -> _Store | None:
    with suppress(FileNotFoundError, *_DAMAGE), zipfile.ZipFile(io.BytesIO(path.read_bytes())) as packed:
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
