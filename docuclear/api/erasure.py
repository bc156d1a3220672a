"""Erasing a customer, and finishing an erasure that was cut short."""

import logging
from contextlib import suppress
from datetime import timedelta

from msgspec import Struct, field

from docuclear.api.orchestrator import Orchestrator
from docuclear.base.clock import now
from docuclear.base.errors import InputError, describe_error
from docuclear.base.names import checked_id, did_you_mean
from docuclear.customers.erasure import as_erasure_actor, read_marker, unfinished_erasures
from docuclear.customers.layout import customer_ids
from docuclear.home.folder import Home
from docuclear.operations.backups import erasure
from docuclear.operations.pipeline.active_processes import mark_active

logger = logging.getLogger(__name__)

_RETRY_AFTER = timedelta(hours=1)  # a bucket that is out of reach must not slow every command


class ErasurePlan(Struct, frozen=True):
    org_id: str = field(name="orgId")
    backup_locations: list[str]


class ErasedCustomer(Struct, frozen=True):
    org_id: str = field(name="orgId")
    folder: bool
    backups: int
    dagster_records: int
    problems: list[str]  # the parts that remain


class ResumedErasures(Struct, frozen=True):
    org_ids: list[str]
    warnings: list[str]  # of those that are still unfinished


def plan_erasure(home: Home, org_id: str) -> ErasurePlan:
    """What a person should be shown before confirming."""
    return ErasurePlan(checked_id(org_id, "customer"), [place.location for place in erasure.addresses_to_clear(home)])


def erase_customer(home: Home, org_id: str, orchestrator: Orchestrator, *, actor: str) -> ErasedCustomer:
    """Removes the folder, the backups and Dagster's records, for good. A part that fails does not stop the rest."""
    home, was_begun = home.acting_as(actor), checked_id(org_id, "customer") in unfinished_erasures(home)
    with mark_active(home, "erase"):  # the sensors pause meanwhile
        erased = erasure.erase_customer(home, org_id, orchestrator.open_repository, orchestrator.forget_customer)
    if not (was_begun or erased.folder or erased.backups or erased.records or erased.problems):
        hint = did_you_mean(org_id, customer_ids(home)) or " It was erased already, or never added."
        raise InputError(f"There is nothing of a customer '{org_id}' to erase.{hint}")
    problems = [f"{problem} Then run `docuclear doctor`, which finishes the erasure." for problem in erased.problems]
    return ErasedCustomer(org_id, erased.folder, erased.backups, erased.records, problems)


def finish_erasures(
    home: Home, orchestrator: Orchestrator, *, at_once: bool = False, except_for: str | None = None, actor: str
) -> ResumedErasures:
    """For any interface to call before its own work. It never raises, and `doctor` reports what is left.

    Without `at_once`, it leaves for later an erasure that has just failed, or that would have to wait for a lock.
    """
    resumed = ResumedErasures([], [])
    try:
        home = Home.open(home.root).acting_as(actor)
        with suppress(BlockingIOError), home.lock("erasure", wait=False):  # if it is held, that process is still alive
            for org_id in unfinished_erasures(home):
                if org_id != except_for and (at_once or _is_due(home, org_id)):
                    resumed.org_ids.append(org_id)
                    resumed.warnings.extend(_finish(as_erasure_actor(home, org_id), org_id, orchestrator))
    except Exception as error:
        logger.warning("An erasure that was cut short could not be finished (%s).", type(error).__name__)
        resumed.warnings.append(f"An erasure that was cut short could not be finished. {describe_error(error)}")
    return resumed


def _is_due(home: Home, org_id: str) -> bool:
    with suppress(BlockingIOError), home.lock("backup", wait=False), home.lock("customers", wait=False):
        tried_at = read_marker(home, org_id).tried_at
        return tried_at is None or abs(now() - tried_at) > _RETRY_AFTER
    return False


def _finish(home: Home, org_id: str, orchestrator: Orchestrator) -> list[str]:
    with mark_active(home, "erase"):
        erased = erasure.finish_erasure(home, org_id, orchestrator.open_repository, orchestrator.forget_customer)
    return [f"The erasure of {org_id} is unfinished. {problem}" for problem in erased.problems]
