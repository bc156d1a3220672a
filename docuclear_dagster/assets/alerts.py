"""Feeds and digests."""

import dagster as dg

from docuclear.customers.partition_keys import partition_keys, without_details
from docuclear.operations.pipeline.alerts import update_alerts
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.observer import Observer
from docuclear.operations.pipeline.stage_health import problems_to_report
from docuclear_dagster.assets.steps import RELEASE, failure, running_step
from docuclear_dagster.automation_conditions import when_behind
from docuclear_dagster.resources.home import HomeResource


class AlertsConfig(dg.Config):
    backing_off: bool = False  # skips a route that has just failed, until its retry is due


@dg.asset(
    deps=["timeline", "customer_tables"],
    automation_condition=when_behind(),
    code_version=RELEASE,
    group_name="docuclear",
    kinds={"apprise"},
)
def alerts(
    context: dg.AssetExecutionContext, config: AlertsConfig, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> dg.MaterializeResult[None]:
    """An Atom feed for each regime and customer, and one digest for each route that has news."""
    with running_step(context, home, observer) as opened:
        receipts = update_alerts(opened, backing_off=config.backing_off)
        results = [Result(str(each._replace(error=None)).removesuffix(": sent"), error=each.error) for each in receipts]
        observer.stage_finished("alerts", results)
        # A customer's route may be named after it.
        failures = [
            (each.org_id, str(each._replace(route=None) if each.org_id else each)) for each in receipts if each.error
        ]
        counts = {"sent": len(receipts) - len(failures), "failed": len(failures)}
        if config.backing_off and not failures:  # a route that was skipped is still failing
            problems = problems_to_report(opened)
            failures = [(each.org_id, each.cause) for each in problems if each.stage == "alerts" and each.is_failed]
        if failures:
            keys = partition_keys(opened) | {id_: "a customer" for id_, _ in failures if id_}
            causes = dict.fromkeys(without_details(cause, keys) if id_ else cause for id_, cause in failures)
            raise failure("; ".join(causes), metadata=counts)
    return dg.MaterializeResult(metadata=counts)
