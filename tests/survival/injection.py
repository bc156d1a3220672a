"""Calls a hook at each write boundary of this process. Only a forked child installs it."""

import builtins
import errno
import io
import itertools
import os

KILLED = 77
_CALLS = "fsync", "replace", "rename", "unlink", "rmdir", "pwrite"


def at_each_write(hook):
    """Before each fsync, rename, unlink and overwrite, and halfway through each write to a file."""
    for name in _CALLS:
        setattr(os, name, _with_hook(hook, name, getattr(os, name)))
    real_open = io.open

    def opened(file, mode="r", *arguments, **options):
        stream = real_open(file, mode, *arguments, **options)
        return _HookedFile(stream, hook) if "b" in mode and set(mode) & set("wax") else stream

    io.open = builtins.open = opened


def at_each_statement_of_creation(hook):
    """Before each SQL statement with which Dagster makes its databases, up to its first partition."""
    from sqlalchemy import Engine, event

    is_created = False

    @event.listens_for(Engine, "before_cursor_execute")
    def _(_connection, _cursor, statement, *_):
        nonlocal is_created
        is_created = is_created or statement.startswith("INSERT INTO dynamic_partitions")
        if not is_created and statement.split()[0] in ("CREATE", "INSERT", "UPDATE"):
            hook(" ".join(statement.split()[:3]))


def die_at(boundary):
    numbers = itertools.count()

    def hook(kind):
        if next(numbers) == boundary:
            os.write(2, f"killed before {kind}\n".encode())
            os._exit(KILLED)

    return hook


def needs_space(kind):
    return kind in ("rest of a write", "fsync")


def fill_at(boundary):
    numbers = itertools.count()

    def hook(kind):
        if needs_space(kind) and next(numbers) >= boundary:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return hook


def _with_hook(hook, name, call):
    def hooked(*arguments, **options):
        hook(name)
        return call(*arguments, **options)

    return hooked


class _HookedFile:
    def __init__(self, stream, hook):
        self._stream, self._hook = stream, hook

    def __getattr__(self, name):
        return getattr(self._stream, name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stream.close()

    def write(self, data):
        written = self._stream.write(data[: len(data) // 2])
        self._stream.flush()
        self._hook("rest of a write")
        return written + self._stream.write(data[written:])
