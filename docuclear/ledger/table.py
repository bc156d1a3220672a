"""The ledger: registry, work queue and provenance, in one Total.js table that outsiders may append to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from docuclear.errors import InputError
from docuclear.files import lock, write_atomically
from docuclear.ledger.history import History
from docuclear.ledger.rows import SCHEMA, FailedRow, LedgerRow, RequestRow, VersionRow, decode_row, encode_row
from docuclear.ledger.standing import WATCHED, Standing, Standings
from docuclear.names import did_you_mean
from docuclear.totaljs.lines import Line, edit_in_place
from docuclear.totaljs.table import table_lines

# The rows of the ledger that was last read. Each step of a run opens the home anew, and few rows have moved by then.
_DECODED: dict[Path, dict[bytes, LedgerRow]] = {}


@dataclass(frozen=True)
class BadLine:
    """A line that cannot be used. It is left as it is, for a person to mend."""

    source_id: str
    message: str


@dataclass
class Book:
    """The ledger at one moment."""

    sources: dict[str, History] = field(default_factory=dict)
    bad_lines: list[BadLine] = field(default_factory=list)
    stopped: set[str] = field(default_factory=set)  # sources with a damaged version, which are left out of `sources`
    is_tidy: bool = False  # it is known that a crash left no line for the next update to mend

    @property
    def unwatched(self) -> dict[str, Standing]:
        """The paused and retired sources."""
        return {id_: history.standing for id_, history in self.sources.items() if not history.is_watched}

    def history(self, source_id: str) -> History:
        if source_id not in self.sources:
            hint = did_you_mean(source_id, self.sources) or ": `docuclear status` lists the sources"
            raise InputError(f"there is no working source {source_id!r}{hint}")
        return self.sources[source_id]


class Ledger:
    def __init__(self, path: Path, lock_path: Path, decisions_path: Path) -> None:
        self.path = path
        self._lock_path = lock_path
        self._standings = Standings(decisions_path)
        self._settled: tuple[tuple[int, ...], dict[str, Standing], Book] | None = None

    def create(self) -> None:
        if not self.path.exists():
            write_atomically(self.path, f"{SCHEMA.header}\n".encode())

    def read(self) -> Book:
        """Takes no lock."""
        return self._load()[0]

    def read_settled(self) -> Book:
        """A shared snapshot, not to be changed, that holds every committed version. Free while the file stands."""
        if book := self._still_settled():
            return book
        with lock(self._lock_path):
            if book := self._still_settled():  # another thread read it while this one waited
                return book
            marks, (book, stored) = (self.stamp(), self._standings.read()), self._load()
            book.is_tidy = not any(_difference(book, stored))
            self._settled = *marks, book
            return book

    @contextmanager
    def update(self) -> Iterator[Book]:
        """Change the book under the lock. Leaving the block writes the difference, and mends what a crash left."""
        with lock(self._lock_path):
            book, stored = self._load()
            yield book
            add, kill = _difference(book, stored)
            if add or kill:
                self._settled = None
                edit_in_place(self.path, add, kill)

    def stamp(self) -> tuple[int, ...]:
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _still_settled(self) -> Book | None:
        settled = self._settled  # read once, as another thread's update may clear it
        return settled[2] if settled and settled[:2] == (self.stamp(), self._standings.read()) else None

    def _load(self) -> tuple[Book, list[tuple[Line, LedgerRow]]]:
        book = Book()
        decoded: list[tuple[Line, LedgerRow]] = []
        known, live = _DECODED.pop(self.path, {}), {}
        for line in table_lines(self.path, SCHEMA)[1]:
            try:
                row = live[line.data] = known.get(line.data) or decode_row(line.text)
                decoded.append((line, row))
            except (ValueError, InputError, msgspec.ValidationError) as error:
                self._refuse(book, line, str(error))
        _DECODED.clear()
        _DECODED[self.path] = live
        # Requests go last, so that they are weighed against all that is recorded. Otherwise the later line wins.
        decoded.sort(key=lambda entry: isinstance(entry[1], RequestRow))
        stored, standings = [], self._standings.read()  # after the rows, as a decision is logged before its row
        for line, row in decoded:
            if row.source.id in book.stopped:
                continue
            if _place(book, row, standings.get(row.source.id, WATCHED)):
                stored.append((line, row))
            else:
                self._refuse(book, line, f"the id {row.source.id!r} belongs to another source: choose a new one")
        for history in book.sources.values():
            history.tombstone_old_versions()
        return book, stored

    def _refuse(self, book: Book, line: Line, cause: str) -> None:
        cells = line.data.decode(errors="replace").lstrip("+*|").split("|")
        book.bad_lines.append(BadLine(cells[0].strip(), f"{self.path.name} line {line.number}: {cause}"))
        if b'{"version":' in line.data:
            # Going on without this version would give its number to other text.
            book.stopped.add(cells[0].strip())


def _difference(book: Book, stored: list[tuple[Line, LedgerRow]]) -> tuple[list[str], list[Line]]:
    """The lines to add and to kill, for the file to hold the book and no more."""
    wanted = {id(row): row for history in book.sources.values() for row in history.rows}
    # Most rows are the very objects that were read, and need not be compared.
    others = [(line, row) for line, row in reversed(stored) if wanted.pop(id(row), None) is None]
    rewritten = dict.fromkeys(wanted.values(), True)
    kill = [line for line, row in others if not rewritten.pop(row, False)][::-1]
    return [encode_row(row) for row in rewritten], kill


def _place(book: Book, row: LedgerRow, standing: Standing) -> bool:
    source = standing.moved(row.source)
    history = book.sources.setdefault(source.id, History(source, standing=standing))
    if isinstance(row, VersionRow):
        history.versions[row.raw.version] = row
        if row.raw.version == max(history.versions):
            history.source = source
    elif isinstance(row, FailedRow):
        history.failures[row.failure.stage] = row
    elif source == history.source:
        history.requested = True
    elif history.never_worked:
        book.sources[source.id] = History(source, requested=True, standing=standing)
    else:
        return False
    return True
