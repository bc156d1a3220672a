"""Removing a customer's folder. The shared log records it, as ever, only by the chain's random id.

Renaming the folder to `.erasing-ORG` commits an erasure, in one step that a crash cannot split. The marker
`.erasure-ORG` then stays until its backups and Dagster's records have gone too. Any command that finds either can
finish the work.
"""

import logging
import os
import re
import shutil
from collections.abc import Set
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.files import flush_to_disk, remove_once_abandoned, write_atomically
from docuclear.base.names import is_slug
from docuclear.base.totaljs.lines import last_line
from docuclear.base.totaljs.nosql import decode_document
from docuclear.customers.anchors import read_anchors
from docuclear.customers.chain import chain_id
from docuclear.customers.layout import INTEGRITY, PROFILE, folder_of, holds_customer
from docuclear.home.decisions import append_decision, decisions_of
from docuclear.home.folder import Home

logger = logging.getLogger(__name__)

_RENAMED, _MARKER = ".erasing-", ".erasure-"


class ErasureMarker(msgspec.Struct, frozen=True):
    """The state of an erasure that has begun."""

    chains: frozenset[str] = frozenset()  # all that existed then; a later customer with the same id has none of them
    tried_at: datetime | None = None
    problems: tuple[str, ...] = ()  # what stopped that try
    actor: str | None = None  # who asked for it, which need not be who finishes it


def erase_folder(home: Home, org_id: str, *, marked: bool = False) -> bool:
    """Whether there was anything to remove. A caller that has more to erase asks for a marker, and drops it after."""
    folder = folder_of(home, org_id)
    with home.lock("customers"):
        found = _remove_renamed_folder(home, org_id)
        if os.path.lexists(folder):
            # Moved first, so that a half-deleted folder is never taken for a damaged customer.
            folder.rename(folder.with_name(_RENAMED + org_id))
            flush_to_disk(folder.parent)
        if marked:
            write_marker(home, org_id, _new_marker(home, org_id))
        return _remove_renamed_folder(home, org_id) or found


def remove_erased_folders(home: Home) -> None:
    """Removes the folders that an erasure renamed before it was killed."""
    if _ids_with_prefix(home, _RENAMED):
        with home.lock("customers"):
            for org_id in _ids_with_prefix(home, _RENAMED):
                if not marker_path(home, org_id).exists():
                    write_marker(home, org_id, _new_marker(home, org_id))
                _remove_renamed_folder(as_erasure_actor(home, org_id), org_id)


def unfinished_erasures(home: Home) -> list[str]:
    return _ids_with_prefix(home, _RENAMED, _MARKER)


def as_erasure_actor(home: Home, org_id: str) -> Home:
    """The home, acting as whoever asked for that erasure."""
    return home.acting_as(read_marker(home, org_id).actor or home.actor)


def marker_path(home: Home, org_id: str) -> Path:
    return home.customers_folder / (_MARKER + org_id)


def read_marker(home: Home, org_id: str) -> ErasureMarker:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(marker_path(home, org_id).read_bytes(), type=ErasureMarker)
    return ErasureMarker()


def write_marker(home: Home, org_id: str, marker: ErasureMarker) -> None:
    write_atomically(marker_path(home, org_id), msgspec.json.encode(marker))


def drop_marker(home: Home, org_id: str) -> None:
    path = marker_path(home, org_id)
    remove_once_abandoned(path.with_name(f".{path.name}.tmp"))  # its name holds the id too
    path.unlink(missing_ok=True)


def own_chain_id(folder: Path) -> str | None:
    """None where it cannot be told, as in a copy of another customer's folder."""
    try:
        if decode_document(last_line(folder / PROFILE)).get("orgId") != folder.name.removeprefix(_RENAMED):
            return None
        found = chain_id((folder / INTEGRITY).read_bytes())
    except (OSError, ValueError):
        return None
    return found if found and re.fullmatch("[0-9a-f]+", found) else None


def anchored_chains(home: Home) -> frozenset[str]:
    """A damaged log must not stop an erasure."""
    with suppress(StoreError):
        return frozenset(read_anchors(home))
    return frozenset()


def erased_chains(home: Home) -> set[str]:
    return {id_ for entry in decisions_of(home, "erasure") for id_ in entry["detail"]["chains"]}


def log_erasure(home: Home, chain_ids: Set[str]) -> None:
    if chain_ids and (new := sorted(chain_ids - erased_chains(home))):
        append_decision(home, "erasure", {"chains": new})


def _new_marker(home: Home, org_id: str) -> ErasureMarker:
    """Where the id is in use again, only the chains that the log calls erased can be told from the new one."""
    is_in_use = os.path.lexists(folder_of(home, org_id))
    return ErasureMarker(frozenset() if is_in_use else anchored_chains(home), actor=home.actor)


def _ids_with_prefix(home: Home, *prefixes: str) -> list[str]:
    try:
        names = os.listdir(home.customers_folder)  # noqa: PTH208 (every command asks, and a Path for each is slow)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted({id_ for name in names if name.startswith(prefixes) and is_slug(id_ := name.partition("-")[2])})


def _remove_renamed_folder(home: Home, org_id: str) -> bool:
    path = home.customers_folder / (_RENAMED + org_id)
    if own := own_chain_id(path):
        log_erasure(home, {own})
    if path.is_symlink():
        # A folder that is kept on another disk goes too, but not one that is another customer's.
        target = path.resolve()
        if target.parent != path.parent.resolve() and holds_customer(target):
            _remove_all_but(target, INTEGRITY, PROFILE)  # by which the retry of a killed removal knows the folder
            shutil.rmtree(target)
        path.unlink()
    elif path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()
    else:
        return False
    logger.info("Removed the folder of an erased customer.")
    return True


def _remove_all_but(folder: Path, *kept: str) -> None:
    for path in folder.iterdir():
        if path.name not in kept:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
