"""The draft: the one store that is written to. Its writer holds the graph lock."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import msgspec

from docuclear.document import Document
from docuclear.errors import StoreError
from docuclear.extraction.records import Extraction
from docuclear.files import flush_to_disk, write_atomically
from docuclear.graph.engine import Engine
from docuclear.graph.shape import NODES, RELATIONS, SCHEMA, Records, records_of
from docuclear.graph.stores import Stores
from docuclear.graph.versions import Counts, Member
from docuclear.ledger.archive import Archive

_BATCH = 1000


class Draft:
    def __init__(self, folder: Path, archive: Archive, stores: Stores, version_id: int) -> None:
        self._folder = folder
        self._store = stores.draft(folder, version_id)
        # Exists only while the store is closed and whole. The engine tears a commit if its process is killed.
        self._contents_path = folder / "contents.json"
        self._archive = archive
        self._engine: Engine | None = None
        self._contents: dict[str, tuple[Member, Counts]] = {}
        if self._store.exists() and self._contents_path.exists():
            self._contents = msgspec.json.decode(
                self._contents_path.read_bytes(), type=dict[str, tuple[Member, Counts]]
            )

    def load(self, member: Member) -> Counts:
        """Adds a source, unless it is there, and returns the counts that SurrealDB confirmed."""
        if member.source.id in self._contents and self._contents[member.source.id][0] != member:
            self._discard()  # it holds another version of this source; promotion loads the rest again
        if member.source.id not in self._contents:
            document = self._archive.get_record(member.document, Document)
            extraction = self._archive.get_record(member.extraction, Extraction)
            try:
                counts = _insert(self._opened(), records_of(member, document, extraction))
            except BaseException:
                self._discard()
                raise
            self._contents[member.source.id] = member, counts
        return self._contents[member.source.id][1]

    def close(self) -> None:
        """Leaves the draft whole, for another process to go on with."""
        if self._engine:
            self._release()
            self._store.flush()
            write_atomically(self._contents_path, msgspec.json.encode(self._contents))

    def seal(self, members: tuple[Member, ...], frame: Records, fingerprint: str) -> Counts:
        """Completes the draft to exactly these members, checks it and seals it. It is never written again."""
        if not {member for member, _ in self._contents.values()} <= set(members):
            self._discard()
        try:
            loaded = sum(map(self.load, members), Counts())
            expected = loaded + _insert(self._opened(), frame)
            stored = Counts(_count(self._opened(), NODES), _count(self._opened(), RELATIONS))
            if stored != expected:
                raise StoreError(f"the draft graph holds {stored}, not {expected}: run `docuclear sync` again")
            self._release()
            self._store.seal(fingerprint)
        finally:
            self._discard()
        return stored

    def _opened(self) -> Engine:
        if self._engine is None:
            if not self._contents:
                self._discard()
            self._contents_path.unlink(missing_ok=True)
            self._folder.mkdir(parents=True, exist_ok=True)
            flush_to_disk(self._folder)
            self._engine = self._store.open()
            if not self._contents:
                self._engine.query(SCHEMA)
        return self._engine

    def _release(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _discard(self) -> None:
        self._release()
        self._contents = {}
        self._contents_path.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)


def _insert(engine: Engine, records: Records) -> Counts:
    def insert_into(tables: Iterable[str], verb: str) -> int:
        return sum(
            engine.query(f"array::len({verb} INTO `{table}` $rows RETURN id)", rows=rows[start : start + _BATCH])
            for table in tables
            for rows in [records.get(table, [])]
            for start in range(0, len(rows), _BATCH)
        )

    return Counts(insert_into(NODES, "INSERT"), insert_into(RELATIONS, "INSERT RELATION"))


def _count(engine: Engine, tables: Iterable[str]) -> int:
    return sum(row["count"] for table in tables for row in engine.query(f"SELECT count() FROM `{table}` GROUP ALL"))
