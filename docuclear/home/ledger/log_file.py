"""The decision log's file, which grows for years: appending to it in place, and finding lines without decoding any."""

import mmap
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from docuclear.base.files import flush_to_disk, writing

_KIND = re.compile(rb'"kind": ?"(\w+)"')
_Content = mmap.mmap | bytes


def append_line(path: Path, line: bytes) -> None:
    """The caller holds the log's lock. A crash leaves the whole line, or a dead one, which Total.js skips too.

    The line is written dead, and brought to life once it is whole on disk. Its line end comes last, so that the file's
    size moves, for readers that remember what they have read.
    """
    with _mapped(path) as content:
        size, tail = len(content), content.rfind(b"\n") + 1
        is_blank_tail = content[tail : tail + 1] == b"\0"
    opening = b"\n" if tail < size else b""
    with writing(path), path.open("ab") as end, path.open("r+b") as file:
        if is_blank_tail:
            os.pwrite(file.fileno(), b"-", tail)
        end.write(opening + b"-" + line[1:])
        end.flush()
        os.fsync(end.fileno())
        os.pwrite(file.fileno(), line[:1], size + len(opening))
        end.write(b"\n")
        end.flush()
        os.fsync(end.fileno())
    if not tail:
        flush_to_disk(path.parent)


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The live lines, oldest first."""
    with _mapped(path) as content:
        start = number = 0
        while start < len(content):
            end, number = content.find(b"\n", start) + 1 or len(content), number + 1
            line, start = content[start:end], end
            was_never_written = line.startswith(b"\0") and not line.endswith(b"\n")  # a power cut leaves zeros
            if not (line.startswith(b"-") or line.isspace() or was_never_written):
                yield number, line


def newest_lines(path: Path, kind: str | None = None) -> Iterator[bytes]:
    """Newest first. It reads no further back than its caller goes."""
    with _mapped(path) as content:
        yield from (content[place] for found, place in _places(content) if kind in (None, found))


def lines_of(path: Path, kind: str) -> list[bytes]:
    """Oldest first. The file is searched once for all kinds, and again only when it has moved."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return []
    places = _places_by_kind(path, status.st_ino, status.st_size, status.st_mtime_ns).get(kind, [])
    with _mapped(path) as content:
        return [content[place] for place in reversed(places)]


@lru_cache(maxsize=1)
def _places_by_kind(path: Path, *_stamp: int) -> dict[str, list[slice]]:
    places = defaultdict(list)
    with _mapped(path) as content:
        for kind, place in _places(content):
            places[kind].append(place)
    return places


def _places(content: _Content) -> Iterator[tuple[str, slice]]:
    """Each live line's kind and place, newest first."""
    end = len(content)
    while end > 0:
        start = content.rfind(b"\n", 0, end) + 1
        if content[start : start + 1] != b"-" and (kind := _KIND.search(content, start, end)):
            yield kind[1].decode(), slice(start, end)
        end = start - 1


@contextmanager
def _mapped(path: Path) -> Iterator[_Content]:
    """As far as the file went when it was opened, so a reader never passes a dead line that another then follows."""
    if not path.exists() or not path.stat().st_size:
        yield b""
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content
