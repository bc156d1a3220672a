"""Runs every check, in an order in which each repair can rest on the ones before it."""

from collections.abc import Iterator

from msgspec import Struct

from docuclear.doctor.alerts import outbox_faults
from docuclear.doctor.archive import archive_faults
from docuclear.doctor.chains import chain_faults, log_faults
from docuclear.doctor.faults import Fault
from docuclear.doctor.graph import graph_faults
from docuclear.doctor.ledger import cache_faults, ledger_faults
from docuclear.doctor.leftovers import leftover_faults
from docuclear.doctor.settings import settings_faults
from docuclear.doctor.timeline import timeline_faults
from docuclear.errors import InputError, describe_error
from docuclear.home import Home


class Diagnosis(Struct, frozen=True):
    store: str
    file: str  # relative to the home
    problem: str
    fix: str  # what was done, or else what to do
    repaired: bool


def examine(home: Home, *, repair: bool) -> list[Diagnosis]:
    """Safe while other processes work. Work that `sync` has yet to do is not a fault."""
    _ = home.settings  # a mistake in the file is the user's, not a fault in every store
    with home.lock("doctor"):
        return [_treated(home, store, fault, repair) for store, fault in _faults(home)]


def _faults(home: Home) -> Iterator[tuple[str, Fault]]:
    checks = (
        ("files", home.data, leftover_faults),
        ("ledger", home.ledger.path, ledger_faults),
        ("settings", home.settings_path, settings_faults),
        ("decisions", home.decisions_path, log_faults),
        ("archive", home.data / "archive", archive_faults),
        ("checks", home.data / "checks.sqlite", cache_faults),
        ("timeline", home.timeline_folder, timeline_faults),
        ("graph", home.graph_folder, graph_faults),
        ("customers", home.customers_folder, chain_faults),
        ("alerts", home.data, outbox_faults),
    )
    for store, path, check in checks:
        try:
            for fault in check(home):
                yield store, fault
        except Exception as error:
            problem = f"could not be checked in full: {describe_error(error)}"
            yield store, Fault(path, problem, "mend that, and run `docuclear doctor` again")


def _treated(home: Home, store: str, fault: Fault, repair: bool) -> Diagnosis:
    file = str(fault.path.relative_to(home.root))
    if fault.repair is None:
        return Diagnosis(store, file, fault.problem, fault.fix, repaired=False)
    if not repair:
        return Diagnosis(
            store, file, fault.problem, "run `docuclear doctor`, which repairs it if it can", repaired=False
        )
    try:
        return Diagnosis(store, file, fault.problem, fault.repair(), repaired=True)
    except Exception as error:
        problem = f"{fault.problem}, and cannot be rebuilt: {describe_error(error)}"
        return Diagnosis(store, file, problem, fault.fix, repaired=False)


def open_for_examination(home: Home) -> Home:
    """Unlike `Home.open`, it takes a home whose ledger or marker is lost."""
    if not home.exists:
        return Home.open(home.root)
    try:
        return home.ensure()
    except InputError:
        raise
    except Exception:
        return home  # the ledger's check says what is wrong
