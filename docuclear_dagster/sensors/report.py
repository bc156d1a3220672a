"""The job and sensor that keep the home's report current."""

import dagster as dg

from docuclear.site.survey import state_to_report
from docuclear_dagster.assets.report import report
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import is_under_way, run_key

report_job = dg.define_asset_job("build_report", [report], description="Brings the home's report up to date.")


@dg.sensor(job=report_job, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def report_behind(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Asks for a run when the report lacks a version in the timeline, a move in a source's health, or a feed."""
    if not home.exists() or not (state := state_to_report(opened := home.open())):
        return dg.SkipReason("The report is up to date.")
    if is_under_way(context.instance, opened, report_job.name):
        return dg.SkipReason("The report is being written, or a command is at work.")
    return dg.RunRequest(run_key(state, retry_minutes=15))
