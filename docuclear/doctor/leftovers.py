"""Temporary files whose writer died."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from docuclear.doctor.faults import Fault
from docuclear.files import is_abandoned, remove_once_abandoned
from docuclear.home import Home


def leftover_faults(home: Home) -> Iterator[Fault]:
    for folder, inner, names in os.walk(home.data):
        inner[:] = [name for name in inner if name not in ("locks", "set-aside") and not name.startswith(".")]
        for path in (Path(folder, name) for name in names if name.startswith(".") and name.endswith(".tmp")):
            if is_abandoned(path):
                yield Fault(path, "was left by a write that was cut short", "delete it", partial(_remove, path))


def _remove(path: Path) -> str:
    remove_once_abandoned(path)
    return "deleted"
