"""Feeds and digests. Dagster sees counts, and not even which customers they are of."""

import dagster as dg

from docuclear.alerts.dispatch import send_alerts
from docuclear.pipeline.presence import at_work
from docuclear_dagster.resources.home import HomeResource


class AlertsConfig(dg.Config):
    backing_off: bool = False  # leaves a route that has just failed to rest


@dg.asset(deps=["timeline", "customer_tables"], group_name="docuclear", kinds={"apprise"})
def alerts(config: AlertsConfig, home: HomeResource) -> dg.MaterializeResult[None]:
    """An Atom feed for each regime and customer, and one digest for each route that has news."""
    opened = home.open()
    with at_work(opened, "send_alerts"):
        receipts = send_alerts(opened, backing_off=config.backing_off)
    failed = [receipt for receipt in receipts if receipt.error]
    counts = {"sent": len(receipts) - len(failed), "failed": len(failed)}
    if failed:
        causes = [str(receipt) for receipt in failed if receipt.org_id is None]
        if of_customers := len(failed) - len(causes):
            causes.append(f"{of_customers} failed for customers: `docuclear alerts send` says why")
        raise dg.Failure("; ".join(causes), metadata=counts, allow_retries=False)
    return dg.MaterializeResult(metadata=counts)
