"""The embedded engine, run in a child process.

SurrealDB 2 starts at least eight threads for each store that it opens, and never ends them. A home has a store for
each source, so the child is replaced after a number of openings. It then ends when its last database is dropped.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from surrealdb import _surrealdb_ext
from surrealdb.connections.blocking_ws import BlockingWsSurrealConnection

from docuclear.base.errors import StoreError
from docuclear.base.files import writing
from docuclear.law.graph.engine import Engine

OPENINGS_PER_PROCESS = 32


class Embedded(Engine):
    """A private database: in memory, or else a scratch copy of `files`, as the engine writes to any store it opens."""

    def __init__(self, files: Mapping[str, bytes] | None = None) -> None:
        self._process, self._folder = _process_with_room()
        weakref.finalize(self, self._process.dropped.append, self._folder)
        for name, data in (files or {}).items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            with writing(self._folder / name):
                (self._folder / name).write_bytes(data)
        self._database = BlockingWsSurrealConnection("ws://embedded")  # it only encodes and decodes the messages
        address = "mem://" if files is None else f"surrealkv://{self._folder}"
        self._database.socket = _Pipe(self._process, self._folder, address)
        self._database.use("docuclear", "law")

    @property
    def is_alive(self) -> bool:
        return self._process.is_usable

    def close(self) -> dict[str, bytes]:
        """Gives the store's files, by their paths in it."""
        self._process.exchange(self._folder, "", None)
        paths = sorted(path for path in self._folder.rglob("*") if path.is_file())
        return {path.relative_to(self._folder).as_posix(): path.read_bytes() for path in paths}


class _EngineProcess:
    def __init__(self) -> None:
        self.folder, self.openings = Path(tempfile.mkdtemp(prefix="docuclear-graph-")), 0
        self.dropped: list[Path] = []  # told with the next message, as the collector may run in the middle of one
        self._turn, self._parent = threading.Lock(), os.getpid()
        script = Path(__file__).with_name("engine_process.py")
        self._child = subprocess.Popen(
            [sys.executable, "-I", "-S", script, _surrealdb_ext.__file__, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that it outlives a signal to the whole group, and clears its folder
        )
        self._stop = weakref.finalize(self, _stop, self._child, self.folder, self._parent)

    @property
    def is_usable(self) -> bool:
        return self._parent == os.getpid() and self._stop.alive and self._child.poll() is None

    def exchange(self, folder: Path, address: str, message: bytes | None) -> bytes:
        with self._turn:
            if not self.is_usable:
                raise StoreError("the process of the embedded SurrealDB has ended: try again")
            assert self._child.stdin and self._child.stdout
            dropped = [str(self.dropped.pop()) for _ in range(len(self.dropped))]
            try:
                self._child.stdin.write(pickle.dumps((dropped, str(folder), address, message)))
                self._child.stdin.flush()
                answer: bytes | str = pickle.load(self._child.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._stop()
                raise StoreError("the process of the embedded SurrealDB died: it may have run out of memory") from None
            except BaseException:
                self._stop()  # after Ctrl+C, the answer to this message would be taken for that of the next
                raise
        if isinstance(answer, str):
            raise StoreError(f"the embedded SurrealDB failed in {folder} ({answer})")
        return answer


class _Pipe:
    """What the SDK needs of a WebSocket."""

    def __init__(self, process: _EngineProcess, folder: Path, address: str) -> None:
        self._process, self._folder, self._address, self._answer = process, folder, address, b""

    def send(self, message: bytes) -> None:
        self._answer = self._process.exchange(self._folder, self._address, message)

    def recv(self) -> bytes:
        return self._answer


_newest: list[_EngineProcess] = []
_choosing = threading.Lock()


def _process_with_room() -> tuple[_EngineProcess, Path]:
    with _choosing:
        if not (_newest and _newest[0].is_usable and _newest[0].openings < OPENINGS_PER_PROCESS):
            _newest[:] = [_EngineProcess()]
        process = _newest[0]
        process.openings += 1
        return process, process.folder / str(process.openings)


def _stop(child: subprocess.Popen[bytes], folder: Path, parent: int) -> None:
    if parent == os.getpid():  # a fork must leave its parent's child alone
        with suppress(BrokenPipeError), child:
            child.kill()
        shutil.rmtree(folder, ignore_errors=True)
