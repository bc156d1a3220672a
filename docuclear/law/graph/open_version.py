"""One graph version, open for reading. It opens only the stores that a question touches."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any

from docuclear.analysis.extraction.references.linker import ResolvedReference
from docuclear.base.errors import StoreError
from docuclear.home.folder import Home
from docuclear.law.graph.embedded import EmbeddedEngine
from docuclear.law.graph.links import all_links
from docuclear.law.graph.loading import load_records
from docuclear.law.graph.rule_binding import bound_rules
from docuclear.law.graph.schema import RecordsByTable, rule_records, source_of, source_records, version_records
from docuclear.law.graph.stores import stores_of
from docuclear.law.graph.versions import GraphVersion, Member

logger = logging.getLogger(__name__)

_STORES_KEPT_OPEN = 32


class OpenVersion:
    def __init__(self, home: Home, version: GraphVersion) -> None:
        self.home, self.version = home, version
        self._members = {member.source.id: member for member in version.members}
        self._connect()

    def member(self, source_id: str) -> Member:
        return self._members.get(source_id) or self.version.member(source_id)

    def source_ids(self, only: str | None) -> list[str]:
        """Every source's id, or just the one that is named, which must be in this version."""
        return list(self._members) if only is None else [self.member(only).source.id]

    def query(self, source_id: str, statements: str, **parameters: Any) -> Any:
        """Queries one source's store. It retries once, as a notebook's `Graph` can outlive a connection or a store."""
        member = self.member(source_id)
        try:
            return self._open(member).query(statements, **parameters)
        except StoreError:
            logger.debug("A query on the graph store of %s failed. Opening it again.", source_id)
            self._connect()
            return self._open(member).query(statements, **parameters)

    def links_from(self, source_id: str) -> list[ResolvedReference]:
        return [link for link in self._links if link.source_id == source_id]

    def links_to(self, source_id: str, key: str) -> list[ResolvedReference]:
        return self._links_by_target.get((source_id, key), [])

    @cached_property
    def rules(self) -> RecordsByTable:
        return rule_records(bound_rules(self.home, self.version.rules))

    def joined(self, source_ids: Iterable[str]) -> EmbeddedEngine:
        """One database in memory, with these sources, the rules, and every relation among them."""
        members = [self.member(source_id) for source_id in sorted(set(source_ids))]
        load_records(engine := EmbeddedEngine(), self._parts(members))
        return engine

    def _parts(self, members: list[Member]) -> Iterator[RecordsByTable]:
        ids = {member.source.id for member in members}
        yield from map(partial(source_records, self.home.archive), members)
        links = [link for link in self._links if link.source_id in ids and link.target_source_id in ids]
        yield version_records(self.version.id, members, links)
        yield self.rules | {"cites": [edge for edge in self.rules["cites"] if source_of(edge["out"]) in ids]}

    def _connect(self) -> None:
        self._open = lru_cache(_STORES_KEPT_OPEN)(stores_of(self.home).open)

    @cached_property
    def _links(self) -> list[ResolvedReference]:
        return all_links(self.home.archive, self.version)

    @cached_property
    def _links_by_target(self) -> dict[tuple[str, str], list[ResolvedReference]]:
        by_target = defaultdict(list)
        for link in self._links:
            by_target[link.target_source_id, link.target].append(link)
        return by_target
