"""The kernel refuses each write here, by its limit on a file's size."""

import errno
import os
import resource
from contextlib import contextmanager

import polars as pl
import pytest

from docuclear.base.errors import StoreError, describe_error
from docuclear.base.files import write_atomically
from docuclear.base.spreadsheets.writer import write_parquet
from docuclear.base.totaljs.lines import edit_in_place
from docuclear.customers.journal import apply_appends, write_journal
from docuclear.home.decision_file import append_line

LINE = b"x" * 100
WRITES = {
    "replaced.json": lambda path: write_atomically(path, LINE),
    "decisions.nosql": lambda path: append_line(path, LINE),
    "sources.table": lambda path: edit_in_place(path, [LINE.decode()], []),
    ".pending": lambda path: write_journal(path.parent, {"findings.table": (0, LINE)}),
    "findings.table": lambda path: apply_appends(path.parent, {path.name: (4, LINE)}),
    "export.parquet": lambda path: write_parquet(path, pl.DataFrame({"a": [1]})),
}


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, 20])
@pytest.mark.parametrize("name", WRITES)
def test_a_write_with_no_room_names_its_file(tmp_path, name, room):
    (path := tmp_path / name).write_text("old\n")
    with pytest.raises((OSError, StoreError)) as raised, room_for(room):
        WRITES[name](path)
    assert f"{path} " in describe_error(raised.value) and str(path) in str(raised.value)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("number", "fix"), [(errno.ENOSPC, "Free some space"), (errno.EROFS, "writable"), (errno.EACCES, "permissions")]
)
def test_the_message_gives_the_fix_and_not_the_temporary_file(tmp_path, monkeypatch, number, fix):
    def refuse(path, *_):
        raise OSError(number, os.strerror(number), path)

    with monkeypatch.context() as patch, pytest.raises(OSError) as raised:
        patch.setattr(os, "open", refuse)
        write_atomically(tmp_path / "home.json", b"")
    assert f"{tmp_path / 'home.json'} (" in describe_error(raised.value) and fix in describe_error(raised.value)
