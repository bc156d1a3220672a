"""Runs every check on a home, and makes the repairs."""

import logging
from collections.abc import Iterator

from msgspec import Struct

from docuclear.base.errors import InputError, describe_error
from docuclear.home.folder import Home
from docuclear.operations.doctor.faults import Fault
from docuclear.operations.doctor.stores import stores_to_check

logger = logging.getLogger(__name__)


class Diagnosis(Struct, frozen=True):
    store: str
    file: str  # relative to the home
    problem: str  # a sentence that starts with the file
    fix: str  # what was done, or else what to do
    repaired: bool


def examine(home: Home, *, repair: bool) -> list[Diagnosis]:
    """Safe while other processes work. Work that `sync` has yet to do is not a fault."""
    _ = home.settings  # a mistake in the file is the user's, not a fault in every store
    with home.lock("doctor"):
        return [_diagnose(home, store, fault, repair) for store, fault in _faults(home)]


def _faults(home: Home) -> Iterator[tuple[str, Fault]]:
    for store in stores_to_check(home):
        try:
            for fault in store.check(home):
                yield store.name, fault
        except Exception as error:
            yield store.name, store.unchecked(error)


def _diagnose(home: Home, store: str, fault: Fault, repair: bool) -> Diagnosis:
    file = str(fault.path.relative_to(home.root))
    problem = f"{file} {fault.problem}"
    if fault.repair is None:
        return Diagnosis(store, file, problem, fault.fix, repaired=False)
    if not repair:
        return Diagnosis(store, file, problem, "Run `docuclear doctor`, which repairs it if it can.", repaired=False)
    try:
        done = fault.repair()
    except Exception as error:
        problem += f" It cannot be rebuilt. {describe_error(error)}"
        return Diagnosis(store, file, problem, fault.fix, repaired=False)
    logger.info("Repaired %s.", file)  # no file of a customer's has a repair
    return Diagnosis(store, file, problem, done, repaired=True)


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
