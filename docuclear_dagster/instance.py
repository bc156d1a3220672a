"""The Dagster instance that the command line and the UI share."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from docuclear.files import flush_to_disk, write_atomically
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
        with _databases_made_whole(folder):
            return dg.DagsterInstance.local_temp(str(folder), overrides=overrides)


@contextmanager
def _databases_made_whole(folder: Path) -> Iterator[None]:
    """Dagster takes a half-made SQLite file for an old one, and refuses it. So a creation that died starts again."""
    databases, unfinished = [folder / "history", folder / "schedules"], folder / ".being-created"
    if unfinished.exists():
        for path in filter(Path.exists, databases):
            shutil.rmtree(path)
    elif not any(path.exists() for path in databases):
        write_atomically(unfinished, b"")
    yield
    if unfinished.exists():
        unfinished.unlink()
        flush_to_disk(folder)
