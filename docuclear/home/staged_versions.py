"""New versions that a check has validated and archived, and that wait to enter the ledger.

The sensor or `sync` moves them into it. They are files in data/sightings/, not entries in the check cache, because
the cache may be lost and a version may not.
"""

import glob
import logging
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.files import write_atomically
from docuclear.home.ledger.rows import VersionRow
from docuclear.home.ledger.table import Ledger

logger = logging.getLogger(__name__)


class StagedVersions:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, row: VersionRow) -> None:
        while True:
            with suppress(FileNotFoundError):  # another process has just moved the last one, and removed the folder
                return write_atomically(self._path(row), msgspec.json.encode(row))

    def waiting(self, source_id: str = "*") -> list[VersionRow]:
        """Oldest first. A damaged file is an error only to the one source that is asked about."""
        rows = []
        for path in self._paths(source_id):
            try:
                rows.append(msgspec.json.decode(path.read_bytes(), type=VersionRow))
            except FileNotFoundError:
                continue  # another process has just moved it to the ledger
            except msgspec.DecodeError as error:
                if source_id != "*":
                    raise StoreError(f"{path} is damaged. Delete it, and the page will be fetched again.") from error
        return rows

    def move_to_ledger(self, ledger: Ledger) -> list[VersionRow]:
        """Tombstones each changed source's row and appends its new version as `pending`. Returns the new rows."""
        waiting = self.waiting()
        if not waiting:
            return []
        with ledger.update() as snapshot:
            known = [(snapshot.sources[row.source.id], row) for row in waiting if row.source.id in snapshot.sources]
            added = [row for history, row in known if history.supersede(row)]
        for row in added:
            logger.info("Version %d of %s was added to the ledger.", row.raw.version, row.source.id)
        for history, row in known:
            if row.raw.version in history.versions:
                self._path(row).unlink(missing_ok=True)
                with suppress(OSError):  # it holds a later one
                    self._path(row).parent.rmdir()
        return added

    def _paths(self, source_id: str) -> list[Path]:
        if source_id != "*" and not os.access(f"{self._folder}/{source_id}", os.F_OK):
            return []  # as for nearly every check
        names = glob.glob(f"{source_id}/*.json", root_dir=self._folder)  # noqa: PTH207 (a folder may vanish meanwhile)
        return [self._folder / name for name in sorted(names)]

    def _path(self, row: VersionRow) -> Path:
        return self._folder / row.source.id / f"{row.raw.version:08d}.json"
