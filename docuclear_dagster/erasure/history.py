"""Deleting the history that names a customer, with Dagster's own calls."""

import re
import time
from pathlib import Path
from typing import Any

import dagster as dg

from docuclear_dagster.erasure.compaction import compact
from docuclear_dagster.erasure.leftovers import delete_files

# Only these ever saw an orgId. The rest is spared: a source can have the same id, and an instance can be shared.
_JOBS = "update_customers", "back_up"
_ASSETS = dg.AssetKey("customer_tables"), dg.AssetKey("backup")
_SENSORS = "customers_behind_graph", "alerts_waiting"
_PARTITIONS = "orgId"
_NO_RUN = ""  # the run id of events that were reported by hand


def delete_history(instance: dg.DagsterInstance, folder: Path, org_id: str, id_pattern: re.Pattern[str]) -> int:
    runs = {run.run_id: run for run in instance.get_runs()}
    others = {run_id for run_id, run in runs.items() if not _sees_customers(run)}
    deleted = {
        id_ for id_ in runs.keys() - others if _records_mention([runs[id_], *instance.all_logs(id_)], id_pattern)
    }
    if _records_mention([event for event in instance.all_logs(_NO_RUN) if _is_of_customers(event)], id_pattern):
        deleted.add(_NO_RUN)
    has_partition = instance.has_dynamic_partition(_PARTITIONS, org_id)
    if deleted or has_partition:
        # Each asset keeps a copy of its last event, and of its partitions' states. The sensor fills them in again.
        instance.wipe_assets(list(_ASSETS))
    count = _clear_requests(instance, org_id, id_pattern) + len(deleted) + has_partition
    for run_id in deleted:
        instance.delete_run(run_id)
    count += delete_files(instance, folder, id_pattern, deleted - {_NO_RUN}, others)
    instance.delete_dynamic_partition(_PARTITIONS, org_id)
    instance.wipe_asset_cached_status(list(_ASSETS))
    compact(instance)
    return count


def _clear_requests(instance: dg.DagsterInstance, org_id: str, id_pattern: re.Pattern[str]) -> int:
    """Backfills, sensors' ticks, and any heartbeat that quotes their errors."""
    count = 0
    for backfill in instance.get_backfills():
        is_of_customers = _ASSETS[0] in (backfill.asset_selection or ()) or backfill.job_name in _JOBS
        if is_of_customers and _records_mention([backfill], id_pattern):
            # A backfill cannot be deleted. In its JSON, or JSON within that, a key is a string that no colon follows.
            text = dg.serialize_value(backfill._replace(error=None, title=None, description=None))
            text = re.sub(rf'(?<="){re.escape(org_id)}(?=\\*"(?!:))', "(erased)", text)
            instance.update_backfill(dg.deserialize_value(text, type(backfill)))
            count += 1
    for state in instance.all_instigator_state():
        sensor = state.instigator_origin_id, state.selector_id
        if state.instigator_name in _SENSORS and _records_mention(list(instance.get_ticks(*sensor)), id_pattern):
            instance.purge_ticks(*sensor, before=time.time())
            count += 1
    if _records_mention(list(instance.get_daemon_heartbeats().values()), id_pattern):
        instance.wipe_daemon_heartbeats()
    return count


def _sees_customers(run: dg.DagsterRun) -> bool:
    return run.job_name in _JOBS or not (run.asset_selection or set()).isdisjoint(_ASSETS)


def _is_of_customers(entry: dg.EventLogEntry) -> bool:
    return entry.dagster_event is not None and entry.dagster_event.asset_key in _ASSETS


def _records_mention(records: list[Any], id_pattern: re.Pattern[str]) -> bool:
    return any(id_pattern.search(dg.serialize_value(record)) for record in records)
