"""Erasing a customer from a home and from every location that the home has used."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field

from docuclear.backups.addresses import DEFAULT, USED, Address, address_of, used_addresses
from docuclear.backups.locations import LocationError
from docuclear.backups.repository import CUSTOMERS, Repository, copy_at
from docuclear.backups.staging import STAGING
from docuclear.customers.erasure import erase_folder, erased_chains, log_erasure
from docuclear.errors import DocuClearError
from docuclear.home import Home


@dataclass
class Erased:
    folder: bool
    backups: int = 0
    problems: list[str] = field(default_factory=list)


def addresses_to_clear(home: Home) -> list[Address]:
    return list(dict.fromkeys([address_of(home), *used_addresses(home), DEFAULT]))


def erase_customer(home: Home, org_id: str, open_repository: Callable[[Home, Address], Repository]) -> Erased:
    """A location that fails does not stop the rest, and running it again finishes the work."""
    addresses, used = addresses_to_clear(home), used_addresses(home)
    with home.lock("backup"):  # a backup that is under way would send the folder again
        erased = Erased(erase_folder(home, org_id))
        shutil.rmtree(home.root / STAGING, ignore_errors=True)  # left by a restore that was killed
        for address in addresses:
            try:
                repository = open_repository(home, address)
                if repository.owner() == home.workspace_id:
                    erased.backups += _erase_copies(home, repository, org_id)
                elif address in used:
                    raise LocationError(f"this home's backups are no longer at {repository.name}: is it mounted?")
            except DocuClearError as error:
                way_out = f" (if that location is gone for good, take it out of {USED})" * (address in used)
                erased.problems.append(f"{error}{way_out}")
    return erased


def finish_erasures(home: Home, repository: Repository) -> None:
    """Removes what an erasure could not, because the location was out of reach."""
    if not (erased := erased_chains(home)):
        return
    repository.mark_erased(erased)
    keys = repository.location.keys(CUSTOMERS)
    copies = {key: copy for key in keys if (copy := copy_at(key))}
    doomed = {key: copy.org_id for key, copy in copies.items() if copy.chain_id in erased}
    reused = {copy.org_id for copy in copies.values() if copy.chain_id not in erased}  # by a later customer
    repository.location.delete([key for key, org_id in doomed.items() if org_id in reused])
    for org_id in sorted(set(doomed.values()) - reused):
        repository.location.purge(f"{CUSTOMERS}{org_id}/")


def _erase_copies(home: Home, repository: Repository, org_id: str) -> int:
    prefix = f"{CUSTOMERS}{org_id}/"
    copies = {copy for key in repository.location.keys(prefix) if (copy := copy_at(key))}
    log_erasure(home, {copy.chain_id for copy in copies})  # the folder may have been removed by hand
    repository.mark_erased(erased_chains(home))
    repository.location.purge(prefix)
    return len(copies)
