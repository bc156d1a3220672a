"""Customers' chains whose folders are gone, though nobody erased them."""

from docuclear.base.errors import InputError
from docuclear.customers.anchors import read_anchors
from docuclear.customers.chain import chain_id
from docuclear.customers.erasure import erased_chains
from docuclear.customers.layout import INTEGRITY, customer_ids, folder_of
from docuclear.customers.store import CustomerStore, open_store
from docuclear.home.decisions import append_decision, decisions_of
from docuclear.home.folder import Home

_KIND = "write_off"


def write_off_lost_customers(home: Home) -> int:
    """Logs that they are gone, and returns how many. Unlike an erasure, it leaves any backup of them to be restored."""
    with open_store(home) as store:
        unclaimed, unidentified = unclaimed_chains(home, store)
        if unclaimed and unidentified:
            raise InputError(
                f"The chain of {unidentified[0]} cannot be identified, and may be one of those that seem lost."
                " Restore or erase that customer first."
            )
        if unclaimed:
            append_decision(home, _KIND, {"chains": sorted(unclaimed)})
    return len(unclaimed)


def unclaimed_chains(home: Home, store: CustomerStore) -> tuple[set[str], list[str]]:
    """The chains that no folder holds, and the customers whose folders hold none that the log knows."""
    store.recover_all()  # a new customer may have no file yet but its journal
    held = {org_id: _chain_of(home, org_id) for org_id in customer_ids(home)}
    unclaimed = expected_chains(home) - set(held.values())
    return unclaimed, [org_id for org_id, id_ in held.items() if id_ not in store.anchors]


def expected_chains(home: Home) -> set[str]:
    """Those that the log expects a folder for."""
    written_off = {id_ for entry in decisions_of(home, _KIND) for id_ in entry["detail"]["chains"]}
    return set(read_anchors(home)) - erased_chains(home) - written_off


def _chain_of(home: Home, org_id: str) -> str | None:
    path = folder_of(home, org_id) / INTEGRITY
    return chain_id(path.read_bytes()) if path.is_file() else None
