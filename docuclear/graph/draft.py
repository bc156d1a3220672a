"""The draft: the one store that is written to. Its writer holds the graph lock.

It starts as a copy of the version before it where that saves work, so that one changed source costs one load.
"""

import shutil
from importlib.metadata import version
from pathlib import Path

import msgspec

from docuclear.document import Document
from docuclear.errors import StoreError
from docuclear.extraction.records import Extraction
from docuclear.files import flush_to_disk, write_atomically
from docuclear.graph.engine import Engine
from docuclear.graph.shape import SCHEMA, Records, records_of
from docuclear.graph.stores import Stores
from docuclear.graph.versions import Counts, Member
from docuclear.graph.writes import count_all, delete_frame, delete_source, insert
from docuclear.ledger.archive import Archive

_RELEASE = version("docuclear")


class _Contents(msgspec.Struct):
    release: str = _RELEASE  # another may shape its nodes otherwise
    sources: dict[str, tuple[Member, Counts]] = {}
    deleted: int = 0  # records that still take room, as a store never shrinks

    @property
    def counts(self) -> Counts:
        return sum((counts for _, counts in self.sources.values()), Counts())

    @property
    def is_worth_keeping(self) -> bool:
        return self.release == _RELEASE and 2 * self.deleted < sum(held[1].total for held in self.sources.values())


class Draft:
    def __init__(self, folder: Path, archive: Archive, stores: Stores, version_id: int) -> None:
        self._folder, self._archive, self.version_id = folder, archive, version_id
        self._store = stores.draft(folder, version_id)
        # Exists only while the store is closed and whole. The engine tears a commit if its process is killed.
        self._contents_path = folder / "contents.json"
        self._engine: Engine | None = None
        is_whole = self._store.exists() and self._contents_path.exists()
        self._contents = _usable(self._contents_path.read_bytes() if is_whole else self._store.inheritance())
        self._is_to_copy = bool(self._contents.sources) and not is_whole

    def load(self, member: Member) -> Counts:
        """Adds a source, unless it is there, and returns the counts that SurrealDB confirmed."""
        held = self._contents.sources.get(member.source.id)
        if held and held[0] == member:
            return held[1]
        document = self._archive.get_record(member.document, Document)
        extraction = self._archive.get_record(member.extraction, Extraction)
        try:
            self._drop(member.source.id)
            counts = insert(self._opened(), records_of(member, document, extraction))
        except BaseException:
            self._discard()
            raise
        self._contents.sources[member.source.id] = member, counts
        return counts

    def close(self) -> None:
        """Leaves the draft whole, for another process to go on with."""
        if self._engine:
            self._release()
            self._store.flush()
            write_atomically(self._contents_path, msgspec.json.encode(self._contents))

    def seal(self, members: tuple[Member, ...], frame: Records, fingerprint: str) -> Counts:
        """Completes the draft to exactly these members, checks it and seals it. It is never written again."""
        try:
            for source_id in self._contents.sources.keys() - {member.source.id for member in members}:
                self._drop(source_id)
            while missing := [m for m in members if self._contents.sources.get(m.source.id, (None,))[0] != m]:
                for member in missing:  # one of these may start the draft afresh
                    self.load(member)
            framing = insert(self._opened(), frame)
            if (stored := count_all(self._opened())) != (expected := self._contents.counts + framing):
                self._store.disinherit()
                raise StoreError(f"the draft graph holds {stored}, not {expected}: run `docuclear sync` again")
            self._release()
            self._contents.deleted += framing.total  # by the next draft
            self._store.seal(fingerprint, msgspec.json.encode(self._contents))
        finally:
            self._discard()
        return stored

    def _drop(self, source_id: str) -> None:
        if source_id in self._contents.sources:
            self._contents.deleted += self._contents.sources.pop(source_id)[1].total
            if self._contents.is_worth_keeping:
                delete_source(self._opened(), source_id)
            else:
                self._discard()  # promotion loads the rest again

    def _opened(self) -> Engine:
        if self._engine is None:
            if self._is_to_copy or not self._contents.sources:
                self._remove_files()
            self._contents_path.unlink(missing_ok=True)
            self._folder.mkdir(parents=True, exist_ok=True)
            flush_to_disk(self._folder)
            if self._is_to_copy:
                self._store.inherit()
            self._engine = self._store.open()
            if self._is_to_copy:
                delete_frame(self._engine)
            elif not self._contents.sources:
                self._engine.query(SCHEMA)
            self._is_to_copy = False
        return self._engine

    def _release(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _discard(self) -> None:
        self._release()
        self._contents, self._is_to_copy = _Contents(), False
        self._remove_files()

    def _remove_files(self) -> None:
        self._contents_path.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)


def _usable(recorded: bytes | None) -> _Contents:
    contents = msgspec.json.decode(recorded, type=_Contents) if recorded else _Contents()
    return contents if contents.is_worth_keeping else _Contents()
