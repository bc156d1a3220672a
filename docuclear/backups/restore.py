"""Restoring a whole home from one snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from docuclear.backups.addresses import note_use
from docuclear.backups.copies import Files, fault_in, fetch_copy, inside
from docuclear.backups.locations import in_parallel
from docuclear.backups.repository import Copy, Repository, Snapshot, is_object, object_key, snapshot_name, unzipped
from docuclear.backups.staging import built_aside, require_empty
from docuclear.clock import to_moment
from docuclear.customers.anchors import log_anchors, read_anchors
from docuclear.customers.chain import Anchor, anchor_of
from docuclear.customers.erasure import log_erasure
from docuclear.customers.layout import INTEGRITY, folder_of
from docuclear.decisions import decisions_of
from docuclear.errors import InputError, StoreError
from docuclear.files import writing
from docuclear.home import Home
from docuclear.ledger.archive import sha256


@dataclass
class Restored:
    snapshot: str
    location: str
    customers: int = 0
    problems: list[str] = field(default_factory=list)


def restore_home(home: Home, repository: Repository, at: str | None = None) -> Restored:
    require_empty(home)
    name = chosen(repository.snapshot_names(), at, repository.name)[-1]
    with home.lock("backup"), built_aside(home) as staged:
        return _build(staged, repository, name)


def chosen(names: list[str], at: str | None, place: str) -> list[str]:
    """The snapshots up to `at`, which is one of their names, or a date or a time."""
    if not names:
        raise InputError(f"there is no backup in {place}: give the folder, or s3://bucket/prefix, with --from")
    known = f"The {len(names)} there run from {names[0]} to {names[-1]}"
    try:
        limit = names[-1] if at is None else at if at in names else snapshot_name(to_moment(at, end_of_day=True))
    except InputError:
        raise InputError(f"{at!r} is neither a date nor a snapshot in {place}. {known}") from None
    if limit < names[0]:
        raise InputError(f"{place} has no snapshot as old as {at}. {known}")
    return [name for name in names if name <= limit]


def logged_chains(home: Home) -> set[str]:
    """The SHA-256 of every chain, at every length, that the decision log has anchored."""
    return {at["sha256"] for entry in decisions_of(home, "anchors") for at in entry["detail"]["chains"].values()}


def checked_anchor(copy: Copy, files: Files, logged: set[str]) -> Anchor:
    chain = files.get(INTEGRITY, b"")
    if sha256(chain) not in logged:
        raise StoreError(f"{copy.archive_key} holds a chain that the decision log never recorded")
    if fault := fault_in(copy.org_id, files, {copy.chain_id: anchor_of(chain)}):
        raise StoreError(f"{copy.archive_key} does not verify: {fault}")
    return anchor_of(chain)


def _build(staged: Home, repository: Repository, name: str) -> Restored:
    def fetch(path: Path, digest: str, *, zipped: bool) -> None:
        data = repository.location.get(object_key(digest))
        if data is None or not is_object(data, digest):
            raise StoreError(f"{repository.name}/{object_key(digest)} is missing, or does not match its SHA-256")
        _write(path, data if zipped else unzipped(data) or b"")

    try:
        snapshot = repository.snapshot(name)
        in_parallel(lambda file: fetch(staged.root / inside(file[0]), file[1], zipped=False), snapshot.files.items())
        in_parallel(lambda digest: fetch(staged.archive.path(digest), digest, zipped=True), snapshot.archive)
    except StoreError as error:
        raise StoreError(f"{error}. Nothing was restored: try an earlier snapshot than {name}, with --at") from error
    Home.open(staged.root)  # refuses a later format
    note_use(staged, repository.address)
    return _build_customers(staged, repository, snapshot)


def _build_customers(staged: Home, repository: Repository, snapshot: Snapshot) -> Restored:
    restored, erased = Restored(snapshot.name, repository.name), repository.erased_chains()
    wanted = {id_: made_in for id_, made_in in snapshot.customers.items() if id_ not in erased}
    copies = [copy for copy in repository.copies() if wanted.get(copy.chain_id) == copy.snapshot]
    logged, latest = logged_chains(staged), read_anchors(staged)

    def fetch(copy: Copy) -> Mapping[str, Anchor]:
        try:
            files = fetch_copy(repository, copy)
            anchors = {copy.chain_id: checked_anchor(copy, files, logged)}
        except StoreError as error:
            restored.problems.append(f"{error}: run `docuclear restore --customer {copy.org_id}` for an earlier copy")
            files, anchors = {INTEGRITY: b""}, {}  # so that `sync` and `verify` fail it, and nobody overlooks it
        for name, data in files.items():
            _write(folder_of(staged, copy.org_id) / name, data)
        return anchors

    anchors = {id_: anchor for found in in_parallel(fetch, copies) for id_, anchor in found.items()}
    if lost := sorted(wanted.keys() - {copy.chain_id for copy in copies}):
        restored.problems.append(f"{repository.name} has lost the customers whose chains are {', '.join(lost)}")
    # A folder that was damaged when the snapshot was taken comes back as its last good copy.
    if older := {id_: anchor for id_, anchor in anchors.items() if anchor != latest.get(id_)}:
        log_anchors(staged, older, reason="restore")
    log_erasure(staged, erased)
    restored.customers = len(anchors)
    restored.problems.sort()
    return restored


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path):
        path.write_bytes(data)
