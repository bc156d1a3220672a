"""Brings a home up to date in this process, through the jobs that the sensors launch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import dagster as dg

from docuclear.customers.layout import folder_of
from docuclear.home import Home
from docuclear.pipeline.backlog import customers_behind, graph_is_behind, sources_behind
from docuclear.pipeline.batch import Result
from docuclear.pipeline.presence import at_work, is_at_work
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.partitions import BATCH_SIZE, CUSTOMERS, SOURCES, add_partitions, batch_config
from docuclear_dagster.assets.sources import ingest
from docuclear_dagster.definitions import build_definitions
from docuclear_dagster.instance import open_instance
from docuclear_dagster.jobs import backup_job, customers_job, ingest_job, promote_job
from docuclear_dagster.resources.observer import Observer

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_WORKSPACE_TAG, _PROCESS_TAG = "docuclear/workspace", "docuclear/process"
_UNFINISHED = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


def run_backlog(
    home: Home, observer: Observer, *, only_customer: str | None = None, only_source: str | None = None
) -> None:
    """With `only_customer` it runs no source. With `only_source` it runs no other, and so fetches nothing."""
    definitions = build_definitions(str(home.root), observer)
    with _own_runs(home) as (instance, tags):

        def run(job_name: str, config: dict[str, Any], key: str | None = None) -> None:
            job = definitions.resolve_job_def(job_name)
            outcome = job.execute_in_process(
                {**config, **_QUIET}, instance=instance, partition_key=key, tags=tags, raise_on_error=False
            )
            observer.stage_finished(job_name, [Result(job_name, error=cause) for cause in _crashes(outcome)])

        source_ids = [] if only_customer else [id_ for id_ in sources_behind(home) if only_source in (None, id_)]
        add_partitions(instance, SOURCES, source_ids)
        observer.work_found("sources", len(source_ids))
        for batch in _batches(source_ids):
            run(ingest_job.name, batch_config(ingest, batch))
        if graph_is_behind(home):
            observer.work_found("graph", 1)
            run(promote_job.name, {})
        org_ids = [org_id for org_id in customers_behind(home) if only_customer in (None, org_id)]
        add_partitions(instance, CUSTOMERS, org_ids)
        observer.work_found("customers", len(org_ids))
        for batch in _batches(org_ids):
            if present := [org_id for org_id in batch if folder_of(home, org_id).exists()]:  # not erased meanwhile
                run(customers_job.name, batch_config(customer_tables, present), present[0])


def run_backup(home: Home, observer: Observer) -> list[str]:
    """Returns why the run crashed, if it did."""
    job = build_definitions(str(home.root), observer).resolve_job_def(backup_job.name)
    with _own_runs(home) as (instance, tags):
        return _crashes(job.execute_in_process(_QUIET, instance=instance, tags=tags, raise_on_error=False))


@contextmanager
def _own_runs(home: Home) -> Iterator[tuple[dg.DagsterInstance, dict[str, str]]]:
    """Closes the runs of killed commands, each of which would hold a place in the daemon's queue for hours."""
    of_home = {_WORKSPACE_TAG: home.workspace_id}
    with open_instance(home) as instance, at_work(home, "runs") as process:
        with home.lock("dagster"):
            for run in instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED, tags=of_home)):
                if _was_killed(home, instance, run):
                    instance.report_run_canceled(run, "Its process died. A later run does what it left undone.")
        yield instance, {**of_home, _PROCESS_TAG: process}


def _was_killed(home: Home, instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    # A run that is launched again from the UI inherits the tags, and unlike a command's run has an origin.
    if run.remote_job_origin or is_at_work(home, run.tags[_PROCESS_TAG]):
        return False
    latest = instance.get_run_by_id(run.run_id)  # its process may just have ended well
    return latest is not None and not latest.is_finished


def _batches(ids: Sequence[str]) -> list[Sequence[str]]:
    return [ids[start : start + BATCH_SIZE] for start in range(0, len(ids), BATCH_SIZE)]


def _crashes(outcome: dg.ExecuteInProcessResult) -> list[str]:
    """Why a run failed, unless it was for single sources or customers, which the observer has heard of."""
    failures = [event.step_failure_data for event in outcome.get_step_failure_events()]
    errors = [failure.error for failure in failures if failure.error and not failure.user_failure_data]
    return [
        " ".join((error.cause or error).message.split()).removeprefix("docuclear.errors.StoreError: ")
        for error in errors
    ]
