"""The schedules: checks and retries, and the daily backup."""

import dagster as dg

from docuclear.clock import now
from docuclear.sources.rounds import due_sources
from docuclear_dagster.jobs import CheckConfig, backup_job, check_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import is_under_way


@dg.schedule(job=check_job, cron_schedule="* * * * *", default_status=dg.DefaultScheduleStatus.RUNNING)
def due_checks(context: dg.ScheduleEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Checks the sources whose interval has passed, and retries failed ones whose back-off has."""
    if not home.exists() or not due_sources(opened := home.open(), now()):
        return dg.SkipReason("No source is due.")
    if is_under_way(context.instance, opened, check_job.name):
        return dg.SkipReason("Sources are being checked.")
    return dg.RunRequest(run_config=dg.RunConfig(ops={"check": CheckConfig(only_due=True)}))


@dg.schedule(
    job=backup_job, cron_schedule="0 2 * * *", execution_timezone="UTC", default_status=dg.DefaultScheduleStatus.RUNNING
)
def daily_backup(home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Backs the home up to `backup_to`."""
    return dg.RunRequest() if home.exists() else dg.SkipReason("There is no home here yet.")
