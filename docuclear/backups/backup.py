"""Taking a backup."""

import gzip
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from docuclear.backups.addresses import note_use
from docuclear.backups.capture import Capture, captured
from docuclear.backups.copies import fault_in, read_files, store_copy
from docuclear.backups.erasure import finish_erasures
from docuclear.backups.locations import files_under, in_parallel, is_hidden
from docuclear.backups.repository import (
    OBJECTS,
    Copy,
    Repository,
    Snapshot,
    is_object,
    moment_of,
    object_key,
    snapshot_name,
)
from docuclear.backups.retention import apply_retention
from docuclear.clock import now
from docuclear.customers.anchors import read_anchors
from docuclear.customers.chain import Anchor, chain_id
from docuclear.customers.erasure import erased_chains, own_chain_id
from docuclear.customers.layout import INTEGRITY, folder_of, holds_customer
from docuclear.decisions import decision_log_problems
from docuclear.errors import StoreError
from docuclear.graph.versions import GraphVersions
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.timeline.manifest import read_manifest


@dataclass
class BackedUp:
    snapshot: str
    location: str
    customers: int = 0
    files: int = 0
    new_objects: int = 0
    bytes_sent: int = 0
    snapshots_removed: int = 0
    failed: dict[str, str] = field(default_factory=dict)  # why, by orgId
    problems: list[str] = field(default_factory=list)  # with the shared data; while there are any, nothing ages out


def back_up(home: Home, repository: Repository, at: datetime | None = None) -> BackedUp:
    # Erasure and restore take this lock too, so neither changes a folder that is being read.
    with home.lock("backup"):
        repository.claim(home.workspace_id)
        note_use(home, repository.address)
        finish_erasures(home, repository)
        earlier, at = repository.snapshot_names(), at or now()
        # A snapshot is never written over, nor put before an earlier one by a clock that was set back.
        name = max([snapshot_name(at), *(snapshot_name(moment_of(n) + timedelta(seconds=1)) for n in earlier[-1:])])
        report, held = BackedUp(name, repository.name), set(repository.location.keys(OBJECTS))
        with captured(home) as capture:
            report.problems += _damage(capture.shared)
            customers = _send_customers(home, repository, capture, report)
            files = _send_files(capture.shared, repository, held, report)
        # Last, because all the rest refers to it, and it only grows.
        archive = _send_archive(home, repository, held, report) | _archived_before(repository, earlier, held)
        report.files = len(files) + len(archive)
        repository.commit(Snapshot(name, files, sorted(archive), customers))
        if not report.problems:
            oldest = snapshot_name(at - timedelta(days=home.settings.backup_days_kept))
            try:
                report.snapshots_removed = apply_retention(repository, oldest, spared=report.failed.keys())
            except StoreError as error:
                report.problems.append(f"{error}, so nothing was aged out: delete that file")
    return report


def _damage(shared: Home) -> Iterator[str]:
    yield from (f"data/{problem}" for problem in decision_log_problems(shared))
    yield from GraphVersions(shared.graph_folder).problems()
    for source_id in sorted(shared.ledger.read().stopped):
        yield f"data/sources.table has a damaged version of {source_id}: `docuclear status` names the line"
    for tracker in sorted(shared.timeline_folder.glob("*/")):
        try:
            manifest = read_manifest(tracker)
            whole = all((tracker / name).exists() for name in manifest.files)
        except StoreError:
            whole = False
        if not whole:
            yield f"data/timeline/{tracker.name} has lost a file or its manifest: restore an earlier snapshot"


def _send_customers(home: Home, repository: Repository, capture: Capture, report: BackedUp) -> dict[str, str]:
    anchors, erased = read_anchors(capture.shared), erased_chains(capture.shared)

    def send(org_id: str) -> tuple[Copy | None, int]:
        try:
            files = _verified_files(home, org_id, capture.sizes[org_id], anchors, erased)
        except (StoreError, OSError) as error:
            if not holds_customer(folder_of(home, org_id)):
                return None, 0  # removed by hand a moment ago
            report.failed[org_id] = (isinstance(error, OSError) and error.strerror) or str(error)
            own = own_chain_id(folder_of(home, org_id))
            good = [copy for copy in repository.copies(org_id) if own not in anchors or own == copy.chain_id]
            return max(good, default=None), 0
        copy = Copy(org_id, report.snapshot, str(chain_id(files[INTEGRITY])))
        return copy, store_copy(repository, copy, files)

    sent = in_parallel(send, capture.sizes)
    report.failed = dict(sorted(report.failed.items()))
    report.customers = sum(size > 0 for _, size in sent)
    report.bytes_sent += sum(size for _, size in sent)
    return {copy.chain_id: copy.snapshot for copy, _ in sent if copy}


def _verified_files(
    home: Home, org_id: str, sizes: Mapping[str, int], anchors: Mapping[str, Anchor], erased: set[str]
) -> dict[str, bytes]:
    files = read_files(folder_of(home, org_id), sizes)
    if fault := fault_in(org_id, files, anchors):
        raise StoreError(f"{fault}. To mend it, undo the edit, or run `docuclear restore --customer {org_id}`")
    if chain_id(files[INTEGRITY]) in erased:
        raise StoreError(f"it was erased, yet its folder is here: run `docuclear customer erase {org_id} --yes`")
    return files


def _send_files(shared: Home, repository: Repository, held: set[str], report: BackedUp) -> dict[str, str]:
    files = {name: sha256((shared.root / name).read_bytes()) for name in files_under(shared.root)}
    new = {digest: name for name, digest in files.items() if object_key(digest) not in held}

    def send(digest: str) -> int:
        data = gzip.compress((shared.root / new[digest]).read_bytes(), 6, mtime=0)
        repository.location.put(object_key(digest), data)
        return len(data)

    report.new_objects += len(new)
    report.bytes_sent += sum(in_parallel(send, new))
    held.update(map(object_key, new))
    return files


def _send_archive(home: Home, repository: Repository, held: set[str], report: BackedUp) -> set[str]:
    """Its files are objects already, so those that were sent before are not even read."""
    names = {
        name.rpartition("/")[2].removesuffix(".gz"): name for name in files_under(home.data / "archive", is_hidden)
    }
    digests = {digest for digest, name in names.items() if name == f"{digest[:2]}/{digest}.gz"}
    new = sorted(digest for digest in digests if object_key(digest) not in held)

    def send(digest: str) -> int:
        if not is_object(data := home.archive.path(digest).read_bytes(), digest):
            return 0
        repository.location.put(object_key(digest), data)
        return len(data)

    sizes = dict(zip(new, in_parallel(send, new), strict=True))
    damaged = [digest for digest, size in sizes.items() if not size]
    report.problems += (f"data/archive/{names[digest]} is damaged, and was left out" for digest in damaged)
    report.new_objects += len(new) - len(damaged)
    report.bytes_sent += sum(sizes.values())
    return digests.difference(damaged)


def _archived_before(repository: Repository, earlier: list[str], held: set[str]) -> set[str]:
    """The archive never drops a file, so one that the home has lost must not age out of the backups as well."""
    for name in reversed(earlier):
        with suppress(StoreError):
            return {digest for digest in repository.snapshot(name).archive if object_key(digest) in held}
    return set()
