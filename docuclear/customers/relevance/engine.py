"""Rates each change for each customer. What depends only on the law is worked out once for a batch of customers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from docuclear.customers.records import Finding, ProfileSnapshot, Relevance, TouchedFinding
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersion
from docuclear.law.rules.records import BoundRule


class ChangeToRate(NamedTuple):
    row: Mapping[str, Any]  # of the timeline, with `sourceId`, `regime` and `detail` (`entity_id`, `version`)
    touched: Sequence[TouchedFinding]


class RelevanceEngine:
    def __init__(self, home: Home, graph: GraphVersion, rules: Sequence[BoundRule]) -> None:
        self._home, self._graph, self._rules = home, graph, rules

    def rate(
        self, changes: Sequence[ChangeToRate], snapshot: ProfileSnapshot, findings: Sequence[Finding]
    ) -> list[Relevance]:
        """One for each of the changes, which one version of one source made."""
        return [
            Relevance("know", "It touches a rule that applies to you.")
            if any(touch.outcome != "not_applicable" for touch in change.touched)
            else Relevance("unknown", "No rule shows whom it concerns.")
            for change in changes
        ]
