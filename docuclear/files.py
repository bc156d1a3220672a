"""Files that users name, writes that survive a crash, and locks that the kernel frees when their holder dies."""

import io
import os
import uuid
from functools import partial
from pathlib import Path

from filelock import FileLock

from docuclear.errors import InputError


def read_given_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): give the path of a file") from error


def read_typed_text(path: Path) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(read_given_file(path)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it again as UTF-8") from error


def yaml_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".yaml", ".yml"))


def write_atomically(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Readers see the old content or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with open(aside, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)
    flush_to_disk(path.parent)


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def lock(path: Path, *, wait: bool = True) -> FileLock:
    """An exclusive lock between processes and threads. Without `wait`, a held lock raises `filelock.Timeout`."""
    return FileLock(path, blocking=wait, poll_interval=0.01, fallback_to_soft=False)
