"""Content-addressed storage for fetched bytes and for all that is read from them."""

import gzip
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.files import write_atomically
from docuclear.base.hashing import sha256

Record = TypeVar("Record")


class Archive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, digest: str) -> Path:
        return self._folder / digest[:2] / f"{digest}.gz"

    def put(self, data: bytes) -> str:
        digest = sha256(data)
        if self._intact(digest) is None:
            write_atomically(self.path(digest), gzip.compress(data, compresslevel=6, mtime=0))
        return digest

    def get(self, digest: str) -> bytes:
        data = self._intact(digest)
        if data is None:
            raise StoreError(f"{self.path(digest)} is missing or damaged. Restore it from a copy of the home.")
        return data

    def put_record(self, record: object) -> str:
        return self.put(msgspec.json.encode(record))

    def get_record(self, digest: str, kind: type[Record]) -> Record:
        return msgspec.json.decode(self.get(digest), type=kind)

    def _intact(self, digest: str) -> bytes | None:
        try:
            data = gzip.decompress(self.path(digest).read_bytes())
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
            return None
        return data if sha256(data) == digest else None
