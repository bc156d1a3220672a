"""What a location holds. Only the keys under `customers/` and their contents know an orgId."""

import gzip
import re
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from docuclear.base.errors import InputError, StoreError
from docuclear.base.hashing import sha256
from docuclear.operations.backups.addresses import Address
from docuclear.operations.backups.locations import Location, in_parallel

FORMAT_VERSION = 1
CUSTOMERS, OBJECTS, SNAPSHOTS = "customers/", "objects/", "snapshots/"
_MARKER, _ERASED = "workspace.json", "erased/"
_NAME = r"\d{8}T\d{6}Z"
_SNAPSHOT_KEY = re.compile(rf"{SNAPSHOTS}({_NAME})\.json\.gz")
_COPY_KEY = re.compile(rf"{CUSTOMERS}([a-z0-9][a-z0-9_-]*)/({_NAME})-([0-9a-f]+)\.(?:sha256|tar\.gz)")


class _RepositoryMarker(msgspec.Struct):
    format_version: int
    workspace_id: str


class BackupSnapshot(msgspec.Struct, frozen=True):
    """The manifest of one backup. Writing it commits the backup."""

    name: str
    files: dict[str, str]  # a path in the home, and the SHA-256 of its content
    archive: list[str]
    customers: dict[str, str]  # a chain's id, and the snapshot that made its copy
    damage: list[str] | None = None  # that it held when it was taken; None in the first release's snapshots

    @property
    def is_good(self) -> bool:
        return self.damage == []


class Copy(NamedTuple):
    """One dated archive of one customer's folder."""

    org_id: str
    snapshot: str
    chain_id: str

    @property
    def archive_key(self) -> str:
        return f"{CUSTOMERS}{self.org_id}/{self.snapshot}-{self.chain_id}.tar.gz"

    @property
    def manifest_key(self) -> str:
        return self.archive_key.removesuffix(".tar.gz") + ".sha256"


def snapshot_name(moment: datetime) -> str:
    return f"{moment:%Y%m%dT%H%M%SZ}"


def moment_of(name: str) -> datetime:
    return datetime.strptime(name, "%Y%m%dT%H%M%SZ").replace(tzinfo=UTC)


def snapshot_key(name: str) -> str:
    return f"{SNAPSHOTS}{name}.json.gz"


def object_key(digest: str) -> str:
    return f"{OBJECTS}{digest[:2]}/{digest}.gz"


def copy_at(key: str) -> Copy | None:
    return Copy(*found.groups()) if (found := _COPY_KEY.fullmatch(key)) else None


def unzipped(data: bytes | None) -> bytes | None:
    try:
        return gzip.decompress(data) if data else None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return None


def is_object(data: bytes | None, digest: str) -> bool:
    return (content := unzipped(data)) is not None and sha256(content) == digest


class Repository:
    def __init__(self, address: Address, location: Location) -> None:
        self.address, self.location, self.name = address, location, location.name

    def owner(self) -> str | None:
        """The workspace whose backups are here."""
        if (data := self.location.get(_MARKER)) is None:
            return None
        try:
            marker = msgspec.json.decode(data, type=_RepositoryMarker)
        except msgspec.DecodeError as error:
            raise StoreError(f"{self.name}/{_MARKER} is damaged. Write a copy of data/home.json over it.") from error
        if marker.format_version > FORMAT_VERSION:
            raise InputError(f"{self.name} was written by a later release. Upgrade DocuClear.")
        return marker.workspace_id

    def claim(self, workspace_id: str) -> None:
        if (owner := self.owner()) == workspace_id:
            return
        if owner or any(self.location.keys(prefix) for prefix in (SNAPSHOTS, CUSTOMERS, OBJECTS)):
            held = f"the backups of another workspace, {owner}" if owner else "files that are not this home's backups"
            raise InputError(f"{self.name} holds {held}. Set `backup_to` to a folder or a prefix of this home's own.")
        self.location.put(_MARKER, msgspec.json.encode(_RepositoryMarker(FORMAT_VERSION, workspace_id)))

    def snapshot_names(self) -> list[str]:
        """Oldest first."""
        return [found[1] for key in self.location.keys(SNAPSHOTS) if (found := _SNAPSHOT_KEY.fullmatch(key))]

    def snapshot(self, name: str) -> BackupSnapshot:
        try:
            return msgspec.json.decode(unzipped(self.location.get(snapshot_key(name))) or b"", type=BackupSnapshot)
        except msgspec.DecodeError as error:
            raise StoreError(f"{self.name}/{snapshot_key(name)} is damaged.") from error

    def commit(self, snapshot: BackupSnapshot) -> None:
        self.location.put(snapshot_key(snapshot.name), gzip.compress(msgspec.json.encode(snapshot), 6, mtime=0))

    def copies(self, org_id: str | None = None) -> list[Copy]:
        """Those that were finished: by customer, and then oldest first."""
        keys = self.location.keys(f"{CUSTOMERS}{org_id}/" if org_id else CUSTOMERS)
        return sorted(copy for key in keys if (copy := copy_at(key)) and key == copy.manifest_key)

    def erased_chains(self) -> set[str]:
        return {key.removeprefix(_ERASED) for key in self.location.keys(_ERASED)}

    def mark_erased(self, chain_ids: Iterable[str]) -> None:
        """Older snapshots still list these chains. The mark tells a restore that they are not lost, but unwanted."""
        unmarked = sorted(set(chain_ids) - self.erased_chains())
        in_parallel(lambda chain_id: self.location.put(_ERASED + chain_id, b"erased\n"), unmarked)
