"""Removing a customer's folder. The shared log records it, as ever, only by the chain's random id."""

import re
import shutil
from collections.abc import Set
from pathlib import Path

from docuclear.customers.chain import chain_id
from docuclear.customers.layout import INTEGRITY, PROFILE, folder_of, holds_customer
from docuclear.decisions import append_decision, decisions_of
from docuclear.files import flush_to_disk
from docuclear.home import Home
from docuclear.totaljs.lines import last_line
from docuclear.totaljs.nosql import decode_document


def erase_folder(home: Home, org_id: str) -> bool:
    """Whether there was anything to remove."""
    folder = folder_of(home, org_id)
    doomed = folder.with_name(f".erasing-{org_id}")
    with home.lock("customers"):
        found = _remove(doomed)
        if not folder.exists() and not folder.is_symlink():
            return found
        if own := own_chain_id(folder):
            log_erasure(home, {own})
        # Moved first, so that a half-deleted folder is never taken for a damaged customer.
        folder.rename(doomed)
        flush_to_disk(folder.parent)
        return _remove(doomed)


def own_chain_id(folder: Path) -> str | None:
    """None where it cannot be told, as in a copy of another customer's folder."""
    try:
        if decode_document(last_line(folder / PROFILE)).get("orgId") != folder.name:
            return None
        found = chain_id((folder / INTEGRITY).read_bytes())
    except (OSError, ValueError):
        return None
    return found if found and re.fullmatch("[0-9a-f]+", found) else None


def erased_chains(home: Home) -> set[str]:
    return {id_ for entry in decisions_of(home, "erasure") for id_ in entry["detail"]["chains"]}


def log_erasure(home: Home, chain_ids: Set[str]) -> None:
    if chain_ids and (new := sorted(chain_ids - erased_chains(home))):
        append_decision(home, "erasure", {"chains": new})


def _remove(path: Path) -> bool:
    if path.is_symlink():
        # A folder that is kept on another disk goes too, but not one that is another customer's.
        target = path.resolve()
        if target.parent != path.parent.resolve() and holds_customer(target):
            shutil.rmtree(target)
        path.unlink()
    elif path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()
    else:
        return False
    return True
