"""Backing up a home, and restoring it or one customer."""

from msgspec import Struct, convert

from docuclear.api.orchestrator import Orchestrator
from docuclear.api.progress import Observer, ResultCollector
from docuclear.base.errors import DocuClearError
from docuclear.home.decisions import append_decision
from docuclear.home.folder import Home
from docuclear.operations.backups import customer_restore, restore
from docuclear.operations.backups.addresses import address_of
from docuclear.operations.pipeline.failures import recording_failure


class BackupOutcome(Struct, frozen=True):
    snapshot: str
    location: str
    good: bool  # false if the home is damaged, in which case nothing ages out
    customers: int
    files: int
    new_objects: int
    bytes_sent: int
    snapshots_removed: int
    problems: list[str]


def back_up(home: Home, orchestrator: Orchestrator, *, observer: Observer | None = None, actor: str) -> BackupOutcome:
    """To the folder or bucket in the setting `backup_to`. Old backups then age out."""
    with recording_failure(home := home.acting_as(actor), "backup"):
        orchestrator.open_repository(home, address_of(home)).claim(home.workspace_id)  # a wrong location starts no run
    crashes = orchestrator.run_backup(home, collector := ResultCollector(observer))
    if not collector.results:
        raise DocuClearError(" ".join(["The backup failed.", *crashes]))
    whole, *failures = (result for _, result in collector.results)
    if whole.error:
        raise DocuClearError(whole.error)
    return convert({**whole.metadata, "problems": [f"{each.id}: {each.error}" for each in failures]}, BackupOutcome)


def restore_home(
    home: Home, orchestrator: Orchestrator, *, location: str | None = None, at: str | None = None, actor: str
) -> restore.RestoredHome:
    """Into an empty home, from the newest good snapshot. `at` is a snapshot's name, or the latest date to accept."""
    from docuclear.operations.doctor.damage import CopyInspection

    home = home.acting_as(actor)
    restored = restore.restore_home(
        home, orchestrator.open_repository(home, address_of(home, location)), CopyInspection, at
    )
    append_decision(home, "restore", {"snapshot": restored.snapshot})
    restored.has_signing_key = home.signing_key_path.exists()
    return restored


def restore_customer(
    home: Home,
    org_id: str,
    orchestrator: Orchestrator,
    *,
    location: str | None = None,
    at: str | None = None,
    actor: str,
) -> customer_restore.RestoredCustomer:
    """Replaces a damaged folder with its newest good copy. With `at`, it takes even an intact one back in time."""
    repository = orchestrator.open_repository(home := home.acting_as(actor), address_of(home, location))
    return customer_restore.restore_customer(home, repository, org_id, at)
