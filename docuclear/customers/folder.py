"""A customer's folder, and the profile in it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from docuclear.clock import now
from docuclear.errors import InputError, StoreError
from docuclear.home import Home
from docuclear.names import checked_id, checked_regime, is_slug, regime_key
from docuclear.totaljs.nosql import append_documents, read_documents

PROFILE = "profile.nosql"


class Profile(msgspec.Struct, frozen=True):
    org_id: str = msgspec.field(name="orgId")
    regimes: tuple[str, ...]
    facts: dict[str, Any] = {}
    at: datetime | None = None

    def follows(self, regime: str) -> bool:
        return regime_key(regime) in map(regime_key, self.regimes)


def customer_ids(home: Home) -> list[str]:
    folders = (path.parent for path in home.customers_folder.glob(f"*/{PROFILE}"))
    return sorted(folder.name for folder in folders if is_slug(folder.name))


def folder_of(home: Home, org_id: str) -> Path:
    return home.customers_folder / checked_id(org_id, "customer")


def folder_stamp(home: Home, org_id: str) -> list[int]:
    """Moves when any of the customer's files does."""
    paths = sorted(folder_of(home, org_id).glob("[!.]*"))
    return [path.stat().st_mtime_ns for path in paths]


def read_profile(home: Home, org_id: str) -> Profile:
    """The last document in `profile.nosql`."""
    path = folder_of(home, org_id) / PROFILE
    documents = read_documents(path)
    try:
        return msgspec.convert(documents[-1] if documents else {}, Profile)
    except msgspec.ValidationError as error:
        raise StoreError(f"{path} holds no valid profile: {error}") from error


def add_customer(home: Home, org_id: str, regimes: Sequence[str], facts: Mapping[str, Any] | None = None) -> Profile:
    path = folder_of(home, org_id) / PROFILE
    names = [checked_regime(name) for regime in regimes for name in regime.split(",")]
    profile = Profile(org_id, tuple({regime_key(name): name for name in names}.values()), dict(facts or {}), now())
    with home.ensure().lock("customers"):
        if path.exists():
            raise InputError(f"the customer {org_id!r} exists already: choose another id")
        append_documents(path, [msgspec.to_builtins(profile)])
    return profile
