"""Takes from Dagster the fixed costs that prove nothing about the product."""

import threading
from datetime import UTC, datetime

import dagster as dg
from alembic.script import ScriptDirectory
from dagster._core.events import EVENT_TYPE_TO_PIPELINE_RUN_STATUS
from dagster._core.storage.event_log import InMemoryEventLogStorage
from dagster._core.storage.runs import InMemoryRunStorage

_THREAD = threading.local()


class _NoEvents(InMemoryEventLogStorage):
    def store_event(self, event):
        pass

    def get_asset_records(self, asset_keys=None):
        return []


class _LatestRunOnly(InMemoryRunStorage):
    def add_run(self, dagster_run):
        self._run = dagster_run
        return dagster_run

    def handle_run_event(self, run_id, event, update_timestamp=None):
        self._run = self._run.with_status(EVENT_TYPE_TO_PIPELINE_RUN_STATUS.get(event.event_type, self._run.status))

    def get_run_records(self, filters=None, *_, **__):
        now = datetime.now(UTC)
        return [dg.RunRecord(1, self._run, now, now)] if filters.run_ids == [self._run.run_id] else []

    def get_runs(self, *_, **__):
        return []

    def has_job_snapshot(self, _):
        return True

    def has_execution_plan_snapshot(self, _):
        return True


def instance_in_memory():
    """One for each thread, on which real jobs run but leave no history: storing it is a third of a small sync.

    A test of what Dagster records uses the home's own instance, as every command does.
    """
    if not hasattr(_THREAD, "instance"):
        _THREAD.instance = dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}})
        _THREAD.instance.event_log_storage.__class__ = _NoEvents
        _THREAD.instance.run_storage.__class__ = _LatestRunOnly
    return _THREAD.instance


def read_migrations_once():
    """Dagster loads all its migration scripts again for each SQLite file that it opens, and a run has its own file."""
    from_config, loaded = ScriptDirectory.from_config, {}

    def cached(config):
        key = config.config_file_name, config.get_main_option("script_location")
        if key not in loaded:
            loaded[key] = from_config(config)
        return loaded[key]

    ScriptDirectory.from_config = staticmethod(cached)
