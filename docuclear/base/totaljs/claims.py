"""A lock on a table that the FlowStream component can take too. Node has no `flock`.

A writer puts a file named `pid@host@token` in `.{table}.lock/`, and holds the lock if no other running writer has
one there. No name is ever used again, so anyone may safely delete the file of a writer that has exited.
"""

import os
import random
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from docuclear.base.errors import StoreError

_TIMEOUT_SECONDS = 120


@contextmanager
def claimed(table: Path) -> Iterator[None]:
    folder = table.with_name(f".{table.name}.lock")
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while True:
        mine = folder / f"{os.getpid()}@{socket.gethostname()}@{secrets.token_hex(8)}"
        try:
            if not (others := _other_writers(mine)):
                yield
                return
        finally:
            mine.unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()
        if time.monotonic() > deadline:
            raise StoreError(f"{table} is locked. If no program is writing it, delete {others[0]}.")
        time.sleep(random.uniform(0.002, 0.05))


def _other_writers(mine: Path) -> list[Path]:
    while not mine.exists():
        with suppress(FileExistsError):
            mine.parent.mkdir()
        with suppress(FileNotFoundError):  # the last writer to finish has just removed the folder
            mine.touch()
    others = [claim for claim in mine.parent.glob("*@*@*") if claim != mine]
    stale = list(filter(_is_stale, others))
    for claim in stale:
        claim.unlink(missing_ok=True)
    return [claim for claim in others if claim not in stale]


def _is_stale(claim: Path) -> bool:
    pid, host, *_ = claim.name.split("@")
    try:
        if host == socket.gethostname():
            os.kill(int(pid), 0)  # signal 0 only asks whether the process exists
    except (OSError, ValueError) as error:
        return not isinstance(error, PermissionError)
    return False
