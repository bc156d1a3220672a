"""What keeps the schedule and the sensors from asking for a run twice."""

import time

import dagster as dg

from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.pipeline.presence import anyone_at_work
from docuclear_dagster.assets.partitions import add_partitions

TICK_SECONDS = 10
_START_UP_SECONDS = 60
_WAITING = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING]


def is_under_way(instance: dg.DagsterInstance, home: Home, job_name: str) -> bool:
    """A killed run stays "started" in Dagster, so past its start-up only a live process counts."""
    if any(anyone_at_work(home, activity) for activity in (job_name, "sync", "erase")):
        return True
    unfinished = dg.RunsFilter(job_name=job_name, statuses=[*_WAITING, dg.DagsterRunStatus.STARTED])
    return any(
        record.dagster_run.status == dg.DagsterRunStatus.QUEUED
        or time.time() - record.update_timestamp.timestamp() < _START_UP_SECONDS
        for record in instance.get_run_records(unfinished)
    )


def run_key(*state: object, retry_minutes: int = 5) -> str:
    """Work that a run left undone is asked for again once the state moves, or after a while."""
    return sha256(repr((*state, time.time() // (60 * retry_minutes))).encode())[:32]


def partition_states(
    instance: dg.DagsterInstance, asset: str, partitions: dg.DynamicPartitionsDefinition, keys: list[str]
) -> dict[str, str | None]:
    """Adds the keys that Dagster lacks, and gives for each "MATERIALIZED", "FAILED", "IN_PROGRESS" or None."""
    add_partitions(instance, partitions, keys)
    states = instance.get_status_by_partition(dg.AssetKey(asset), keys, partitions) or {}
    return {key: state.name if (state := states.get(key)) else None for key in keys}
