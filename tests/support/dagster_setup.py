"""Takes from Dagster the fixed costs that prove nothing about the product."""

import threading

import dagster as dg
from alembic.script import ScriptDirectory
from dagster._core.storage.event_log import InMemoryEventLogStorage

_THREAD = threading.local()


class _NoEventLog(InMemoryEventLogStorage):
    def store_event(self, event):
        pass


def instance_in_memory():
    """One for each thread, which keeps no events. The runner reads nothing that another home has left there.

    A test of what Dagster records uses the home's own instance, as every command does.
    """
    if not hasattr(_THREAD, "instance"):
        _THREAD.instance = dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}})
        _THREAD.instance.event_log_storage.__class__ = _NoEventLog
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
