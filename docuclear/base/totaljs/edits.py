"""Edits to a user's table, whose lock the caller holds. Each is atomic, and leaves a file that Total.js reads."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from docuclear.base.files import write_atomically
from docuclear.base.totaljs.header import read_header
from docuclear.base.totaljs.lines import edit_in_place
from docuclear.base.totaljs.schema import TableSchema


def add_lines(path: Path, schema: TableSchema, lines: Sequence[str]) -> None:
    if not path.exists():
        write_atomically(path, "".join(f"{line}\n" for line in (schema.header, *lines)).encode())
        return
    with path.open("rb") as file:
        has_normal_header = file.readline() == f"{schema.header}\n".encode()
    if has_normal_header:
        edit_in_place(path, lines, [])
    else:
        with rewriting(path) as stored:
            stored += (line.encode() for line in lines)
            stored.append(b"")


@contextmanager
def rewriting(path: Path) -> Iterator[list[bytes]]:
    """The file's lines, to change. An emptied line is dropped. If any has changed, the file is replaced."""
    with path.open("r+b") as file:
        before = file.read().split(b"\n")
        lines = before.copy()
        yield lines
        if lines == before:
            return
        # Total.js misreads any other spelling of the header, a BOM, a CRLF and a blank line.
        schema, header_line = read_header(path, lines)
        rows = (line.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\r") for line in lines[header_line:] if line.strip())
        mode = stat.S_IMODE(os.fstat(file.fileno()).st_mode)
        write_atomically(path, b"\n".join([schema.header.encode(), *rows, b""]), mode=mode)
        path.chmod(mode)
        if late := file.read().strip(b"\n"):  # Total.js itself appends without the lock
            edit_in_place(path, late.decode().split("\n"), [])
