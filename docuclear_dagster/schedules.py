"""The schedules: checks and retries, and the daily backup."""

import dagster as dg

from docuclear.home.folder import Home
from docuclear.operations.pipeline.active_processes import any_process_active
from docuclear_dagster.jobs import CheckConfig, backup_job, check_job
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.sensors.guards import is_command_running, reason_to_skip
from docuclear_dagster.sensors.hosts import claimed_hosts, due_by_host, group_by_host
from docuclear_dagster.sensors.runs import config_of, max_parallel_runs, unfinished_runs


@dg.schedule(job=check_job, cron_schedule="* * * * *", default_status=dg.DefaultScheduleStatus.RUNNING)
def due_checks(context: dg.ScheduleEvaluationContext, home: HomeResource) -> list[dg.RunRequest] | dg.SkipReason:
    """Checks the sources whose interval has passed, and retries failed ones whose back-off has. A run for each lane."""
    if reason := reason_to_skip(context.instance, home):
        return dg.SkipReason(reason)
    busy = _busy_hosts(context.instance, opened := home.open())  # first: a host that ends meanwhile is then not due
    if busy is None:
        return dg.SkipReason("Every source is being checked.")
    lanes = group_by_host(due_by_host(opened).keys() - busy, max_parallel_runs(context.instance))
    requests = [
        dg.RunRequest(f"lane-{lane}", dg.RunConfig(ops={"check": CheckConfig(only_due=True, hosts=hosts)}))
        for lane, hosts in sorted(lanes.items())
    ]
    return requests or dg.SkipReason("No source is due, but for those of hosts that are being checked.")


def _busy_hosts(instance: dg.DagsterInstance, home: Home) -> set[str] | None:
    """None if any host may be."""
    if is_command_running(home) or any_process_active(home, "check_all_sources"):
        return None
    claimed = claimed_hosts(home)
    runs = unfinished_runs(instance, lambda run: run.job_name == check_job.name, lambda run: run.run_id in claimed)
    waiting = [config_of(run, "check", "hosts") for run in runs if run.run_id not in claimed]
    return set[str]().union(*claimed.values(), *waiting) if all(waiting) else None


@dg.schedule(
    job=backup_job, cron_schedule="0 2 * * *", execution_timezone="UTC", default_status=dg.DefaultScheduleStatus.RUNNING
)
def daily_backup(context: dg.ScheduleEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Backs the home up to `backup_to`."""
    return dg.SkipReason(reason) if (reason := reason_to_skip(context.instance, home)) else dg.RunRequest()
