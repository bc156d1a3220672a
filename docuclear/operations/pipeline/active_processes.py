"""Which processes are working on a home. It only saves duplicate runs: every stage is safe without it.

Each holds a file lock. The kernel frees a dead process's lock, whereas Dagster goes on showing its run as started.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from docuclear.home.folder import Home


@contextmanager
def mark_active(home: Home, activity: str) -> Iterator[str]:
    """Yields a name by which others can ask whether this process is still alive."""
    name = f"{activity}/{uuid.uuid4().hex}"
    try:
        with home.lock(name):
            yield name
    finally:
        (home.locks_folder / name).unlink(missing_ok=True)


def any_process_active(home: Home, activity: str) -> bool:
    return any(is_active(home, f"{activity}/{path.name}") for path in home.locks_folder.glob(f"{activity}/*"))


def is_active(home: Home, name: str) -> bool:
    try:
        with home.lock(name, wait=False):
            (home.locks_folder / name).unlink(missing_ok=True)
    except BlockingIOError:
        return True
    return False
