"""Locations as they are written down, and the list of those that a home has used, which erasure must visit."""

from pathlib import Path

import msgspec

from docuclear.base.errors import InputError, StoreError
from docuclear.base.files import write_atomically
from docuclear.home.folder import Home
from docuclear.home.settings import Settings

USED = "data/backup-locations.json"
_HOME_FOLDERS = ("data", "customers", "rules", "trackers")


class Address(msgspec.Struct, frozen=True, omit_defaults=True):
    location: str  # s3://bucket/prefix, or a folder; a relative one is in the home
    endpoint: str | None = None

    @property
    def is_bucket(self) -> bool:
        return self.location.startswith("s3://")

    def folder(self, home: Home) -> Path:
        if "://" in self.location:
            raise InputError(
                "A backup location is a folder or s3://bucket/prefix. Put a server's URL in `backup_endpoint`."
            )
        folder = (home.root / Path(self.location).expanduser()).resolve()
        if folder == home.root or any(folder.is_relative_to(home.root / name) for name in _HOME_FOLDERS):
            raise InputError(f"{folder} holds the home's own files. Keep backups in another folder.")
        return folder


DEFAULT = Address(Settings().backup_to)


def address_of(home: Home, typed: str | None = None) -> Address:
    """The one in the settings, unless another was typed."""
    location = typed or home.settings.backup_to
    if "://" in location:
        return Address(location.rstrip("/"), home.settings.backup_endpoint)
    folder = Address(str(Path(typed).expanduser().absolute()) if typed else location).folder(home)
    return Address(str(folder.relative_to(home.root) if folder.is_relative_to(home.root) else folder))


def used_addresses(home: Home) -> list[Address]:
    try:
        return msgspec.json.decode((home.root / USED).read_bytes(), type=list[Address])
    except FileNotFoundError:
        return []
    except msgspec.DecodeError as error:
        raise StoreError(f"{home.root / USED} is damaged. Correct it, or delete it.") from error


def record_use(home: Home, address: Address) -> None:
    if address != DEFAULT and address not in (used := used_addresses(home)):
        write_atomically(home.root / USED, msgspec.json.format(msgspec.json.encode([*used, address])) + b"\n")
