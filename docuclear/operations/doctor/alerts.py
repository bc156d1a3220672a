"""The team's and each customer's `alerts.json`."""

from collections.abc import Iterator

from docuclear.base.errors import StoreError
from docuclear.customers.layout import customer_ids, folder_of
from docuclear.home.folder import Home
from docuclear.operations.doctor.faults import FROM_A_BACKUP, Fault
from docuclear.publishing.alerts.outbox import OUTBOX, read_outbox


def outbox_faults(home: Home) -> Iterator[Fault]:
    also_lost = {home.data: ""} | {
        folder_of(home, org_id): f" Then add its routes again with `docuclear customer alerts {org_id}`."
        for org_id in customer_ids(home)
    }
    for folder, more in also_lost.items():
        try:
            read_outbox(folder / OUTBOX)
        except StoreError:
            fix = f"{FROM_A_BACKUP} Or delete it, which drops the alerts that are waiting.{more}"
            yield Fault(folder / OUTBOX, "is damaged.", fix)
