"""A backup to the home's own location, judged by `doctor`'s checks, with its outcome on record."""

from docuclear.backups.addresses import address_of
from docuclear.backups.backup import BackedUp, back_up
from docuclear.backups.inspection import summary
from docuclear.doctor.damage import CopyInspection
from docuclear.home import Home
from docuclear.pipeline.failures import note_outcome, recording_failure
from docuclear.reports.phrases import counted
from docuclear_dagster.resources.backups import open_repository


def take_backup(home: Home) -> BackedUp:
    with recording_failure(home, "backup", is_private=True):
        report = back_up(home, open_repository(home, address_of(home)), CopyInspection)
    causes = [summary(report.problems)] if report.problems else []
    causes += [f"{counted(len(report.failed), 'customer')} could not be backed up"] if report.failed else []
    note_outcome(home, "backup", "; ".join(causes) or None)
    return report
