"""Everything that Dagster loads."""

import dagster as dg

from docuclear_dagster.assets.alerts import alerts
from docuclear_dagster.assets.backup import backup
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.graph_version import graph_version
from docuclear_dagster.assets.health import source_health
from docuclear_dagster.assets.report import report
from docuclear_dagster.assets.sources import ingest
from docuclear_dagster.health import health_changes, health_job
from docuclear_dagster.jobs import alerts_job, backup_job, check_job, customers_job, ingest_job, promote_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.resources.observer import Observer
from docuclear_dagster.schedules import daily_backup, due_checks
from docuclear_dagster.sensors.alerts import alerts_waiting
from docuclear_dagster.sensors.customers import customers_behind_graph
from docuclear_dagster.sensors.promotion import graph_behind
from docuclear_dagster.sensors.report import report_behind, report_job
from docuclear_dagster.sensors.sources import source_changes


def build_definitions(home_path: str | None = None, observer: Observer | None = None) -> dg.Definitions:
    return dg.Definitions(
        assets=[ingest, graph_version, customer_tables, alerts, report, backup],
        asset_checks=[source_health],
        jobs=[health_job, check_job, ingest_job, promote_job, customers_job, alerts_job, report_job, backup_job],
        schedules=[due_checks, daily_backup],
        sensors=[health_changes, source_changes, graph_behind, customers_behind_graph, alerts_waiting, report_behind],
        resources={
            "home": HomeResource(path=home_path),
            "observer": observer or Observer(),
            "io_manager": dg.mem_io_manager,  # assets keep their data in the home, and pass nothing on
        },
        executor=dg.in_process_executor,
    )


defs = build_definitions()
