"""All reads and writes of customers' folders, under one lock. A folder is recovered and checked before it is used."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from docuclear.base.errors import InputError, StoreError
from docuclear.customers.anchors import Anchors
from docuclear.customers.folder import CustomerFolder, Write, read_contents
from docuclear.customers.journal import Appends, apply_appends, recover, write_journal
from docuclear.customers.layout import JOURNAL, existing_folder, folder_of, holds_customer
from docuclear.home.folder import Home

_WRITERS = 8  # they spend their time waiting for the disk


class CustomerStore:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.anchors, self.actor = Anchors(home), home.actor

    def inspect(self, org_id: str) -> tuple[CustomerFolder, list[str]]:
        """The folder as it is, and what is wrong with it."""
        recover(folder_of(self._home, org_id), self.anchors)
        path = existing_folder(self._home, org_id)
        folder = CustomerFolder(path, read_contents(path))
        return folder, folder.problems(self.anchors)

    def recover_all(self) -> None:
        for journal in self._home.customers_folder.glob(f"[!.]*/{JOURNAL}"):
            recover(journal.parent, self.anchors)

    def open(self, org_id: str) -> CustomerFolder:
        folder, problems = self.inspect(org_id)
        if problems:
            fix = f"undo the edit, or run `docuclear restore --customer {org_id}`"
            raise StoreError(f"customers/{org_id}/{'; '.join(problems)}. To mend it, {fix}")
        return folder

    def create(self, org_id: str) -> CustomerFolder:
        recover(path := folder_of(self._home, org_id), self.anchors)
        if holds_customer(path):
            raise InputError(f"the customer {org_id!r} exists already: change it with `docuclear customer set`")
        path.mkdir(parents=True, exist_ok=True)
        return CustomerFolder(path, {})

    def save(self, folder: CustomerFolder) -> None:
        if (write := folder.write(self.actor)) and (failures := self.commit([write])):
            raise failures[folder.org_id]

    def commit(self, writes: Sequence[Write]) -> dict[str, OSError]:
        """Anchors them all in one entry. Returns why some failed, by orgId."""
        failures = _on_each(write_journal, writes)
        journalled = [write for write in writes if write.path.name not in failures]
        if anchors := {write.chain_id: write.anchor for write in journalled}:
            self.anchors.log(anchors)
        return failures | _on_each(apply_appends, journalled)


@contextmanager
def open_store(home: Home) -> Iterator[CustomerStore]:
    with home.lock("customers"):
        yield CustomerStore(home)


def read_folder(home: Home, org_id: str) -> CustomerFolder:
    with open_store(home) as store:
        return store.open(org_id)


def _on_each(step: Callable[[Path, Appends], None], writes: Sequence[Write]) -> dict[str, OSError]:
    def attempt(write: Write) -> OSError | None:
        try:
            step(write.path, write.appends)
        except OSError as error:
            return error
        return None

    with ThreadPoolExecutor(_WRITERS) as pool:
        return {write.path.name: error for write, error in zip(writes, pool.map(attempt, writes), strict=True) if error}
