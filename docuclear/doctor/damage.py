"""The checks of stored data, as they are run on a backup's copy of a home."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain

from docuclear.backups.inspection import Damage, Sound
from docuclear.customers.chain import chain_id
from docuclear.customers.folder import Folder
from docuclear.customers.layout import CHANGES, INTEGRITY, SCHEMAS
from docuclear.doctor.alerts import outbox_faults
from docuclear.doctor.archive import archive_faults
from docuclear.doctor.chains import Basis, basis_faults, log_faults, loss_faults
from docuclear.doctor.faults import Fault
from docuclear.doctor.graph import graph_faults
from docuclear.doctor.ledger import cache_faults, ledger_faults
from docuclear.doctor.losses import living_chains
from docuclear.doctor.settings import settings_faults
from docuclear.doctor.timeline import timeline_faults
from docuclear.doctor.told import Told
from docuclear.errors import describe_error
from docuclear.home import Home


class CopyInspection:
    """Caches, and work that is behind or has failed, are no damage: a `sync` of the restored home makes them good."""

    def __init__(self, copy: Home, sound: Sound) -> None:
        self._copy, self._sound = copy, sound
        self._chains: set[str | None] = set()
        self._basis = Basis(set(), set())
        self._told_lines: set[bytes] = set()  # most customers are told the same

    def add_customer(self, folder: Folder) -> None:
        self._chains.add(chain_id(folder.contents[INTEGRITY]))
        self._basis.add(folder)
        sources = (line.split(b"|", 3)[2].decode() for line in folder.lines(CHANGES))
        lines = zip(sources, folder.lines(CHANGES), strict=True)
        self._told_lines.update([line for source_id, line in lines if source_id not in self._sound.timelines])

    def damage(self) -> list[Damage]:
        copy, found = self._copy, list[Damage]()
        checks = (
            (copy.ledger.path, ledger_faults),
            (copy.settings_path, settings_faults),
            (copy.decisions_path, log_faults),
            (copy.data / "archive", partial(archive_faults, sound=self._sound.archive)),
            (copy.data / "checks.sqlite", _refill_cache),
            (copy.timeline_folder, self._timeline_faults),
            (copy.graph_folder, graph_faults),
            (copy.customers_folder, self._customer_faults),
            (copy.data, outbox_faults),
        )
        for path, check in checks:
            try:
                found += (self._damage(fault) for fault in check(copy))
            except Exception as error:
                if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                    raise  # a full disk says nothing of the data
                found.append(self._damage(Fault(path, f"could not be checked in full: {describe_error(error)}")))
        return list(dict.fromkeys(found))

    def _timeline_faults(self, copy: Home) -> Iterator[Fault]:
        told = defaultdict[str, Told](Told)
        for row in (SCHEMAS[CHANGES].decode(line.decode()) for line in self._told_lines):
            told[row["sourceId"]].note(row)
        return timeline_faults(copy, self._sound.timelines, told)

    def _customer_faults(self, copy: Home) -> Iterator[Fault]:
        lost = len(living_chains(copy) - self._chains)
        return chain(basis_faults(copy, self._basis, copy.customers_folder / "*"), loss_faults(copy, lost))

    def _damage(self, fault: Fault) -> Damage:
        return Damage(str(fault.path.relative_to(self._copy.root)), fault.problem.replace(f"{self._copy.root}/", ""))


def _refill_cache(copy: Home) -> Iterator[Fault]:
    for fault in cache_faults(copy):
        if fault.repair:
            fault.repair()
    return iter(())
