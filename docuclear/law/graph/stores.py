"""The graph's stores: one for each version of a source. A store is sealed once, and never changed or copied.

The archive holds all that they are made from, so one that is missing or damaged is simply built again.
"""

from typing import Protocol

from docuclear.home.folder import Home
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.server import Server
from docuclear.law.graph.store_files import StoreFiles
from docuclear.law.graph.versions import Counts, Member


class Stores(Protocol):
    """Any process may call these at any time."""

    def seal(self, member: Member) -> Counts:
        """Builds the member's store, unless it is there. Gives the counts that SurrealDB confirmed."""

    def open(self, member: Member) -> Engine:
        """Builds it if need be."""

    def keep_only(self, keys: set[str]) -> None:
        """Removes every other store."""


def stores_of(home: Home) -> Stores:
    url = home.settings.graph_url
    return Server(url, home) if url else StoreFiles(home)
