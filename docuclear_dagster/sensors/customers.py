"""The sensor that keeps customers' folders current."""

import dagster as dg

from docuclear.customers.layout import customer_ids, folder_stamp
from docuclear.graph.versions import GraphVersions
from docuclear.pipeline.backlog import customers_behind
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.partitions import CUSTOMERS, batch_config
from docuclear_dagster.jobs import customers_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import TICK_SECONDS, is_under_way, partition_states, run_key


@dg.sensor(job=customers_job, minimum_interval_seconds=TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
def customers_behind_graph(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Asks for a run over the customers whose law, rules or profile moved, or whose application date has come."""
    if not home.exists() or not (graph_id := GraphVersions((opened := home.open()).graph_folder).current_id):
        return dg.SkipReason("There is no graph yet.")
    if is_under_way(context.instance, opened, customers_job.name):
        return dg.SkipReason("Customers are being updated.")
    states = partition_states(context.instance, "customer_tables", CUSTOMERS, customer_ids(opened))
    not_green = [org_id for org_id, state in states.items() if state in (None, "FAILED")]
    batch = sorted({*customers_behind(opened), *not_green})
    if not batch:
        return dg.SkipReason("Every customer is up to date.")
    state = graph_id, [(id_, folder_stamp(opened, id_)) for id_ in batch]
    all_failed = all(states.get(org_id) == "FAILED" for org_id in batch)  # mending a file moves the state at once
    return dg.RunRequest(
        run_key(state, retry_minutes=60 if all_failed else 5),
        run_config=batch_config(customer_tables, batch),
        partition_key=batch[0],
    )
