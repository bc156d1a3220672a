"""Each store of a home with its check, in an order in which each repair can rest on the ones before it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from docuclear.base.errors import describe_error
from docuclear.home.folder import Home
from docuclear.operations.doctor.alerts import outbox_faults
from docuclear.operations.doctor.archive import archive_faults
from docuclear.operations.doctor.chains import chain_faults, log_faults
from docuclear.operations.doctor.faults import Fault
from docuclear.operations.doctor.graph import graph_faults
from docuclear.operations.doctor.ledger import cache_faults, ledger_faults
from docuclear.operations.doctor.leftovers import leftover_faults
from docuclear.operations.doctor.settings import settings_faults
from docuclear.operations.doctor.timeline import timeline_faults

Check = Callable[[Home], Iterator[Fault]]


class Store(NamedTuple):
    name: str
    path: Path
    check: Check

    def unchecked(self, error: Exception) -> Fault:
        problem = f"could not be checked in full: {describe_error(error)}"
        return Fault(self.path, problem, "mend that, and run `docuclear doctor` again")


def stores_to_check(home: Home) -> list[Store]:
    return [
        Store("files", home.data, leftover_faults),
        Store("ledger", home.ledger.path, ledger_faults),
        Store("settings", home.settings_path, settings_faults),
        Store("decisions", home.decisions_path, log_faults),
        Store("archive", home.data / "archive", archive_faults),
        Store("checks", home.data / "checks.sqlite", cache_faults),
        Store("timeline", home.timeline_folder, timeline_faults),
        Store("graph", home.graph_folder, graph_faults),
        Store("customers", home.customers_folder, chain_faults),
        Store("alerts", home.data, outbox_faults),
    ]
