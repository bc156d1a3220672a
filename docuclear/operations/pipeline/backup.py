"""The `backup` stage: a snapshot in the home's own location, checked as `doctor` would, with its outcome recorded."""

from collections.abc import Callable

from docuclear.base.phrases import counted
from docuclear.home.folder import Home
from docuclear.operations.backups.addresses import Address, address_of
from docuclear.operations.backups.backup import BackupResult, back_up
from docuclear.operations.backups.inspection import summary
from docuclear.operations.backups.repository import Repository
from docuclear.operations.doctor.damage import CopyInspection
from docuclear.operations.pipeline.failures import record_outcome, recording_failure


def take_backup(home: Home, open_repository: Callable[[Home, Address], Repository]) -> BackupResult:
    with recording_failure(home, "backup", is_private=True):
        report = back_up(home, open_repository(home, address_of(home)), CopyInspection)
    causes = [summary(report.problems)] if report.problems else []
    causes += [f"{counted(len(report.failed), 'customer')} could not be backed up"] if report.failed else []
    record_outcome(home, "backup", "; ".join(causes) or None)
    return report
