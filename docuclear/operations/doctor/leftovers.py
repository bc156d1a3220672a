"""Temporary files whose writer died, and erasures that were not finished."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from docuclear.base.files import is_abandoned, remove_once_abandoned
from docuclear.customers.erasure import marker_path, read_marker, unfinished_erasures
from docuclear.home.folder import Home
from docuclear.operations.doctor.faults import Fault


def leftover_faults(home: Home) -> Iterator[Fault]:
    yield from _erasure_faults(home)
    for folder, inner, names in os.walk(home.data):
        inner[:] = [name for name in inner if name not in ("locks", "set-aside") and not name.startswith(".")]
        for path in (Path(folder, name) for name in names if name.startswith(".") and name.endswith(".tmp")):
            if is_abandoned(path):
                yield Fault(path, "was left by a write that was cut short.", "Delete it.", partial(_remove, path))


def _erasure_faults(home: Home) -> Iterator[Fault]:
    markers = {}
    with suppress(BlockingIOError), home.lock("erasure", wait=False):  # one that is under way is no fault
        markers = {org_id: read_marker(home, org_id) for org_id in unfinished_erasures(home)}
    for org_id, marker in markers.items():
        problem = f"marks an unfinished erasure of {org_id}. {' '.join(marker.problems) or 'It was cut short.'}"
        yield Fault(marker_path(home, org_id), problem, "Fix any cause, then run `docuclear doctor` to finish it.")


def _remove(path: Path) -> str:
    remove_once_abandoned(path)
    return "It was deleted."
