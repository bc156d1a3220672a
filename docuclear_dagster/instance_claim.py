"""Which Dagster instance is a home's. An instance serves one home, as assets, sensors and the queue have one name each.

The first home to use DAGSTER_HOME claims it. Any other keeps to its own `data/dagster`.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from docuclear.base.errors import DocuClearError
from docuclear.base.files import lock, write_atomically
from docuclear.home.folder import Home

_CLAIM = "docuclear.json"


class _Claim(msgspec.Struct, frozen=True):
    workspace_id: str
    root: str
    may_name_customers: bool  # release 0.1.0 wrote it, and used orgIds as partition keys


def default_instance_folder(home: Home) -> Path:
    return home.data / "dagster"


def dagster_home_folder() -> Path | None:
    return Path(named).expanduser().absolute() if (named := os.environ.get("DAGSTER_HOME")) else None


def instance_folder(home: Home) -> Path:
    named = dagster_home_folder()
    return named if named and not other_owner(home, named) else default_instance_folder(home)


def claim_instance(home: Home) -> Path:
    named = dagster_home_folder()
    folder = named if named and claim(home, named) else default_instance_folder(home)
    claim(home, folder)
    return folder


def claim(home: Home, folder: Path) -> bool:
    """False if the instance is another home's."""
    if other_owner(home, folder):
        return False
    with lock(folder / ".docuclear.lock"):
        if other_owner(home, folder):
            return False
        if (wanted := _Claim(home.workspace_id, str(home.root), may_hold_org_ids(folder))) != _read(folder):
            write_atomically(folder / _CLAIM, msgspec.json.encode(wanted))
    return True


def other_owner(home: Home, folder: Path) -> Path | None:
    """A moved home keeps its instance. A copy, which has the same id, does not take the original's."""
    if (folder := folder.resolve()) == default_instance_folder(home).resolve():
        return None
    if folder == default_instance_folder(around := Home(folder.parent.parent)) and around.exists:
        return around.root
    found = _read(folder)
    if found is None or found.root == str(home.root):
        return None
    has_moved = found.workspace_id == home.workspace_id and _id_at(found.root) != found.workspace_id
    return None if has_moved else Path(found.root)


def is_in_use(folder: Path) -> bool:
    return any(folder.glob("dagster.y*ml")) or (folder / "history").exists()


def may_hold_org_ids(folder: Path) -> bool:
    found = _read(folder)
    return found.may_name_customers if found else is_in_use(folder)


def _read(folder: Path) -> _Claim | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode((folder / _CLAIM).read_bytes(), type=_Claim)
    return None


def _id_at(root: str) -> str | None:
    with suppress(OSError, DocuClearError):
        return Home(root).workspace_id
    return None
