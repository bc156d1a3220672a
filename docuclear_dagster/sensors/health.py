"""The job and sensor that keep the asset checks current."""

from contextlib import suppress

import dagster as dg

from docuclear.base.errors import DocuClearError, describe_error
from docuclear.base.hashing import sha256
from docuclear.operations.pipeline.stage_health import stage_problems
from docuclear.sources.management.status import source_statuses
from docuclear_dagster.assets.health import source_health
from docuclear_dagster.assets.stage_checks import stage_health
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import reason_to_skip
from docuclear_dagster.sensors.runs import unfinished_runs

_UNHEALTHY = "failing", "blocked", "held", "overdue"
_CHECKED_ASSETS = sorted({check.asset_key for checks in (source_health, stage_health) for check in checks.check_keys})
health_job = dg.define_asset_job("check_health", dg.AssetSelection.checks(source_health, stage_health))


@dg.sensor(job=health_job, minimum_interval_seconds=30, default_status=dg.DefaultSensorStatus.RUNNING)
def health_changes(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Runs the asset checks when a source's health changes, or a stage falls behind, fails or recovers.

    Dagster shows a check's result only until its asset is next materialised, so they are run again then too.
    """
    with suppress(DocuClearError, OSError):  # the checks report a home that cannot be opened
        if reason := reason_to_skip(context.instance, home):
            return dg.SkipReason(reason)
    if unfinished_runs(context.instance, lambda run: run.job_name == health_job.name, lambda _: False):
        return dg.SkipReason("The checks are running.")  # two runs at once could end with the older answer
    latest = context.instance.get_runs(dg.RunsFilter(job_name=health_job.name), limit=1)
    failed_runs = [run.run_id for run in latest if run.is_finished and not run.is_success]
    made = [context.instance.get_latest_materialization_event(key) for key in _CHECKED_ASSETS]
    state = sha256(repr((_health(home), [event and event.run_id for event in made])).encode())
    if state == context.cursor and not failed_runs:
        return dg.SkipReason("The health of every source and stage is unchanged.")
    context.update_cursor(state)
    return dg.RunRequest()


def _health(home: HomeResource) -> object:
    try:
        opened = home.open()
        unhealthy = [(s.source_id, s.health, s.error) for s in source_statuses(opened) if s.health in _UNHEALTHY]
    except (DocuClearError, OSError) as error:
        return describe_error(error)
    return unhealthy, [(p.stage, p.state, p.cause, p.source_ids, p.since) for p in stage_problems(opened)]
