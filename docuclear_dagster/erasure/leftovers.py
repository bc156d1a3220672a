"""The files that Dagster leaves when a run is deleted: its captured output, and its own SQLite database."""

import re
import shutil
from collections.abc import Set
from pathlib import Path

import dagster as dg

from docuclear_dagster.erasure.compaction import events_path

_RUN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LOGS = (".out", ".err", ".log")


def delete_files(
    instance: dg.DagsterInstance, folder: Path, id_pattern: re.Pattern[str], deleted: Set[str], unrelated: Set[str]
) -> int:
    """`deleted` are the runs just deleted. Those deleted earlier, by a person or before a crash, are searched."""
    storage = Path(instance.storage_directory())
    for run_id in deleted:
        shutil.rmtree(storage / run_id, ignore_errors=True)
    logs = (path for root in (storage, folder / "logs") for path in root.rglob("*") if path.suffix in _LOGS)
    found = [path for path in logs if unrelated.isdisjoint(path.parts) and file_mentions(path, id_pattern)]
    if index := events_path(instance):
        live = set(instance.get_run_ids())
        for shard in Path(index).parent.glob("*.db"):
            if _RUN_ID.fullmatch(shard.stem) and shard.stem not in live:
                parts = [shard.with_name(shard.name + suffix) for suffix in ("-wal", "-shm", "")]
                found += (
                    parts if shard.stem in deleted or any(file_mentions(part, id_pattern) for part in parts) else []
                )
    for path in found:
        path.unlink(missing_ok=True)
    return sum(path.suffix in _LOGS for path in found)


def file_mentions(path: Path, id_pattern: re.Pattern[str]) -> bool:
    return path.is_file() and id_pattern.search(path.read_bytes().decode("latin-1")) is not None
