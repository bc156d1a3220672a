"""Conditional, polite and bounded GETs, and the same bounds for a source that is a file."""

from contextlib import closing

from docuclear.home.folder import Home
from docuclear.home.ledger.source import Source
from docuclear.sources.fetching.bodies import Fetched, read_file
from docuclear.sources.fetching.fetcher import Fetcher

__all__ = ["Fetched", "Fetcher", "fetch_once", "read_file"]


def fetch_once(home: Home, source: Source) -> bytes:
    if path := source.local_path(home.root):
        return read_file(path, home.settings).body or b""
    with closing(Fetcher(home.settings)) as fetcher:
        return fetcher.fetch(source.address).body or b""
