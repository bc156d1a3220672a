"""What keeps the schedule and the sensors from asking for a run twice."""

import time

import dagster as dg

from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.pipeline.presence import anyone_at_work
from docuclear_dagster.assets.partitions import add_partitions
from docuclear_dagster.sensors.runs import unfinished_runs

TICK_SECONDS = 10


def is_under_way(instance: dg.DagsterInstance, home: Home, job_name: str) -> bool:
    """A killed run stays "started" in Dagster, so past its start-up only a live process counts."""
    if is_left_to_a_command(home) or anyone_at_work(home, job_name):
        return True
    return bool(unfinished_runs(instance, job_name, lambda _: anyone_at_work(home, job_name)))


def is_left_to_a_command(home: Home) -> bool:
    return anyone_at_work(home, "sync") or anyone_at_work(home, "erase")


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
