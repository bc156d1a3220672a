"""A backup to the home's own location, judged by `doctor`'s checks, with its outcome on record."""

from docuclear.base.phrases import counted
from docuclear.home.folder import Home
from docuclear.operations.backups.addresses import address_of
from docuclear.operations.backups.backup import BackedUp, back_up
from docuclear.operations.backups.inspection import summary
from docuclear.operations.doctor.damage import CopyInspection
from docuclear.operations.pipeline.failures import note_outcome, recording_failure
from docuclear_dagster.resources.backups import open_repository


def take_backup(home: Home) -> BackedUp:
    with recording_failure(home, "backup", is_private=True):
        report = back_up(home, open_repository(home, address_of(home)), CopyInspection)
    causes = [summary(report.problems)] if report.problems else []
    causes += [f"{counted(len(report.failed), 'customer')} could not be backed up"] if report.failed else []
    note_outcome(home, "backup", "; ".join(causes) or None)
    return report
