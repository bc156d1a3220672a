"""The sensor that has feeds written and digests sent."""

import time

import dagster as dg

from docuclear.alerts.dispatch import alerts_due
from docuclear.clock import now
from docuclear.home import Home
from docuclear.pipeline.backlog import customers_behind, graph_is_behind, sources_behind
from docuclear.pipeline.presence import anyone_at_work
from docuclear_dagster.assets.alerts import AlertsConfig
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.partitions import CUSTOMERS
from docuclear_dagster.jobs import alerts_job, customers_job, ingest_job, promote_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import TICK_SECONDS, is_under_way, run_key

_PATIENCE_SECONDS = 600  # a stage that is stuck, or never idle, must not silence the alerts


@dg.sensor(job=alerts_job, minimum_interval_seconds=TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
def alerts_waiting(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Asks for a run when there is news or a retry is due, once the stages before it have come to rest."""
    if not home.exists():
        return dg.SkipReason("There is no home here yet.")
    if is_under_way(context.instance, opened := home.open(), alerts_job.name):
        return dg.SkipReason("Alerts are being sent.")
    work = alerts_due(opened, now())
    if work and _more_is_coming(context.instance, opened):
        context.update_cursor(waiting_since := context.cursor or str(time.time()))
        if abs(time.time() - float(waiting_since)) < _PATIENCE_SECONDS:
            return dg.SkipReason("Alerts wait for the sources, the graph and the customers.")
    context.update_cursor("")
    if not work:
        return dg.SkipReason("There is nothing to send.")
    config = dg.RunConfig(ops={"alerts": AlertsConfig(backing_off=True)})
    return dg.RunRequest(run_key(work, opened.ledger.stamp()), run_config=config)


def _more_is_coming(instance: dg.DagsterInstance, home: Home) -> bool:
    if any(anyone_at_work(home, job.name) for job in (ingest_job, promote_job, customers_job)):
        return True
    if sources_behind(home, due_by=now()) or graph_is_behind(home):
        return True
    behind = customers_behind(home)
    states = instance.get_status_by_partition(customer_tables.key, behind, CUSTOMERS) or {}
    return any(not (state := states.get(org_id)) or state.name != "FAILED" for org_id in behind)
