"""The readers' version. When it moves, archived bytes are read again before anything is compared."""

from functools import cache
from importlib.metadata import version

# Raise this with any change to the readers, or to `wording`, that can alter what is read from the same bytes.
_REVISION = 1


@cache
def reader_version() -> str:
    return f"{_REVISION}+trafilatura-{version('trafilatura')}"
