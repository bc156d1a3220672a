"""The `alerts` stage. A route's failure is kept in its outbox; any other is recorded here."""

from docuclear.customers.layout import customer_ids
from docuclear.home.folder import Home
from docuclear.operations.pipeline.failures import record_outcome, recording_failure
from docuclear.publishing.alerts.dispatch import DeliveryResult, send_alerts


def update_alerts(home: Home, *, backing_off: bool = False) -> list[DeliveryResult]:
    """Brings the feeds up to date, and sends what is due. A receipt with an error is a failure of the stage."""
    with recording_failure(home, "alerts", is_private=True):
        receipts = send_alerts(home, backing_off=backing_off)
    causes = {receipt.org_id: receipt.error for receipt in receipts if receipt.route is None}
    record_outcome(home, "alerts", causes.get(None))
    with home.lock("customers"):
        for org_id in customer_ids(home):
            record_outcome(home, "alerts", causes.get(org_id), org_id)
    return receipts
