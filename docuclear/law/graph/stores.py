"""The graph's stores: one for each version of a source. A store is sealed once, and never changed or copied.

The archive holds all that a store is made from, so one that is missing or damaged is simply built again.

One store for the whole graph was rejected: the embedded engine reads a whole store into memory, and its cascading
delete leaves edges behind. So was one for each shard of pages: a page takes about 45 ms to load and 9 ms to open, so
one change in a shard of 32 would cost over a second, and a question would open 31 pages that it does not need.
"""

from typing import Protocol

from docuclear.home.folder import Home
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.server_stores import ServerStores
from docuclear.law.graph.store_files import StoreFiles
from docuclear.law.graph.versions import GraphCounts, Member


class Stores(Protocol):
    """Any process may call these at any time."""

    def seal(self, member: Member) -> GraphCounts:
        """Builds the member's store, unless it is there. Returns the counts that SurrealDB confirmed."""

    def open(self, member: Member) -> Engine:
        """Opens the member's store for reading, after building it if need be."""

    def keep_only(self, keys: set[str]) -> None:
        """Removes every store whose key is not among these."""


def stores_of(home: Home) -> Stores:
    url = home.settings.graph_url
    return ServerStores(url, home) if url else StoreFiles(home)
