"""The Dagster instance that the command line and the UI share."""

import os
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from docuclear.files import write_atomically
from docuclear.home import Home

if TYPE_CHECKING:
    import dagster as dg

# Capturing a run's output takes over the terminal's own streams, which the progress bars need.
_NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}


def instance_folder(home: Home) -> Path:
    return Path(os.environ.get("DAGSTER_HOME") or home.data / "dagster").expanduser().absolute()


def existing_instances(home: Home) -> list[Path]:
    """A home has two if DAGSTER_HOME was set only some of the time."""
    folders = dict.fromkeys(folder.resolve() for folder in (instance_folder(home), home.data / "dagster"))
    return [folder for folder in folders if any(folder.glob("dagster.y*ml")) or (folder / "history").exists()]


def open_instance(home: Home, folder: Path | None = None) -> "dg.DagsterInstance":
    import dagster as dg

    folder = folder or instance_folder(home)
    with home.lock("dagster"):  # two processes must not both create its databases
        if not any((folder / name).exists() for name in ("dagster.yaml", "dagster.yml")):
            write_atomically(folder / "dagster.yaml", files(__package__).joinpath("dagster.yaml").read_bytes())
        overrides = {"telemetry": {"enabled": False}, "compute_logs": _NO_CAPTURE}
        return dg.DagsterInstance.local_temp(str(folder), overrides=overrides)
