"""The steps, in an order that can be run again after a crash."""

import re
import time
from pathlib import Path

import dagster as dg

from docuclear.errors import DocuClearError
from docuclear.home import Home
from docuclear.pipeline.presence import anyone_at_work
from docuclear_dagster.assets.backup import backup
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.partitions import CUSTOMERS
from docuclear_dagster.erasure import databases, leftovers
from docuclear_dagster.instance import open_instance
from docuclear_dagster.jobs import backup_job, customers_job
from docuclear_dagster.sensors.alerts import alerts_waiting
from docuclear_dagster.sensors.customers import customers_behind_graph

# Only these ever see an orgId. The rest is spared: a source can have the same id, and an instance can be shared.
_JOBS = (customers_job.name, backup_job.name)
_ASSETS = (customer_tables.key, backup.key)
_SILENT_SECONDS = 60  # after which a run that Dagster shows as started, and that holds no lock, has been killed
_PATIENCE_SECONDS = 180


def forget_customer(home: Home, folder: Path, org_id: str) -> int:
    """Returns how many runs, rows and files went."""
    # A whole id, so that org1 is not found in org10. In JSON, one at the start of a line follows the n of "\n".
    named = re.compile(rf"(?:(?<![\w-])|(?<=\\n)){re.escape(org_id)}(?![\w-])")
    with open_instance(home, folder) as instance:
        _wait_for_quiet(instance, home)
        owners = [*_JOBS, *(key.to_user_string() for key in _ASSETS), customers_behind_graph.name]
        count = databases.delete_requests(instance, named, owners)  # first, as they would launch more runs
        _wait_for_quiet(instance, home)
        runs = {run.run_id: run for run in instance.get_runs()}
        others = {run_id for run_id, run in runs.items() if not _sees_customers(run)}
        doomed = {id_ for id_ in runs.keys() - others if databases.run_names(instance, runs[id_], named)}
        for run_id in doomed:
            instance.delete_run(run_id)
        count += len(doomed) + databases.delete_events(instance, named, _ASSETS)
        count += leftovers.delete_files(instance, folder, named, doomed, others)
        if instance.has_dynamic_partition(str(CUSTOMERS.name), org_id):
            instance.delete_dynamic_partition(str(CUSTOMERS.name), org_id)
            count += 1
        instance.wipe_asset_cached_status(list(_ASSETS))
        databases.compact(instance)
    return count


def _sees_customers(run: dg.DagsterRun) -> bool:
    return run.job_name in _JOBS or not (run.asset_selection or set()).isdisjoint(_ASSETS)


def _wait_for_quiet(instance: dg.DagsterInstance, home: Home) -> None:
    """A tick or a run that began before the folder went would write the id again."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _is_busy(instance, home):
        if time.monotonic() > deadline:
            raise DocuClearError("Dagster is still working on customers: let it finish")
        time.sleep(0.5)


def _is_busy(instance: dg.DagsterInstance, home: Home) -> bool:
    since = time.time() - _SILENT_SECONDS
    if any(anyone_at_work(home, job) for job in _JOBS):
        return True
    for state in instance.all_instigator_state():
        if state.instigator_name in (customers_behind_graph.name, alerts_waiting.name):  # both read partitions
            ticks = instance.get_ticks(state.instigator_origin_id, state.selector_id, after=since, limit=1)
            if any(tick.status.name == "STARTED" for tick in ticks):
                return True
    statuses = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "STARTING", "STARTED", "CANCELING")]
    runs = filter(_sees_customers, instance.get_runs(dg.RunsFilter(statuses=statuses)))
    latest = (instance.get_records_for_run(run.run_id, limit=1, ascending=False).records for run in runs)
    return any(record.timestamp > since for records in latest for record in records)
