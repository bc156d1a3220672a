"""What the Dagster instance says of its runs: which are unfinished, and how many it can have at once.

Dagster goes on showing a killed run as started, for hours. So a run counts as alive only while it holds a file lock, or
has logged an event in the last minute.
"""

import time
from collections.abc import Callable

import dagster as dg

_SILENT_SECONDS = 60  # after which a run that holds no lock is no longer starting or ending
_UNFINISHED = [dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED")]
_LOCAL_LAUNCHERS = ("DefaultRunLauncher", "SyncInMemoryRunLauncher")
_MOST_PARALLEL_RUNS = 16


def unfinished_runs(
    instance: dg.DagsterInstance, matches: Callable[[dg.DagsterRun], bool], holds_lock: Callable[[dg.DagsterRun], bool]
) -> list[dg.DagsterRun]:
    """Those that are waiting or alive. A killed one is marked as failed, or it would keep its place in the queue."""
    runs = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        if not matches(run := record.dagster_run):
            continue
        if run.status != dg.DagsterRunStatus.STARTED:
            if _is_waiting(instance, record):
                runs.append(run)
        elif holds_lock(run) or not _is_silent(instance, record):
            runs.append(run)
        else:
            instance.report_run_failed(run, "Its process is gone. Another run will finish its work.")
    return runs


def has_workers(instance: dg.DagsterInstance) -> bool:
    """Whether runs go to other machines, or could."""
    return type(instance.run_launcher).__name__ not in _LOCAL_LAUNCHERS


def max_parallel_runs(instance: dg.DagsterInstance) -> int:
    """Half of the runs that may go at once, so that checks and ingests leave room for each other."""
    queue = instance.get_concurrency_config().run_queue_config
    if queue is None or queue.max_concurrent_runs < 0:
        return _MOST_PARALLEL_RUNS
    return max(1, min(queue.max_concurrent_runs // 2, _MOST_PARALLEL_RUNS))


def config_of(run: dg.DagsterRun, op: str, name: str) -> list[str]:
    ops = run.run_config.get("ops") or {}
    assert isinstance(ops, dict)
    return list(((ops.get(op) or {}).get("config") or {}).get(name) or [])


def _is_waiting(instance: dg.DagsterInstance, record: dg.RunRecord) -> bool:
    # A run that was handed to the workers' broker waits there for a free one.
    patience = instance.run_monitoring_start_timeout_seconds if has_workers(instance) else 0
    waited = time.time() - record.update_timestamp.timestamp()
    return record.dagster_run.status == dg.DagsterRunStatus.QUEUED or waited < max(patience, _SILENT_SECONDS)


def _is_silent(instance: dg.DagsterInstance, record: dg.RunRecord) -> bool:
    events = instance.get_records_for_run(record.dagster_run.run_id, limit=1, ascending=False).records
    return time.time() - (events[0].timestamp if events else record.update_timestamp.timestamp()) >= _SILENT_SECONDS
