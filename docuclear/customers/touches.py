"""The rules that a change in the law touches, and so the findings of a customer that it touches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from docuclear.customers.records import Finding, TouchedFinding
from docuclear.law.rules.records import BoundRule, RuleDependency
from docuclear.law.rules.wording import citation_key, enclosing_citations


class TouchingChange(NamedTuple):
    row: Mapping[str, Any]
    touches: dict[str, RuleDependency]  # by rule id


class ChangeIndex:
    """Finds the rules that a change touches. It is the same for every customer, so it is worked out once."""

    def __init__(self, rules: Iterable[BoundRule]) -> None:
        self._reached: dict[tuple[str, str], list[tuple[str, RuleDependency]]] = defaultdict(list)
        self._leading_in: dict[tuple[str, str], list[tuple[str, RuleDependency]]] = defaultdict(list)
        for bound in rules:
            for reach in bound.reach:
                self._reached[reach.source_id, citation_key(reach.citation)].append((bound.rule.id, reach))
                for holder in enclosing_citations(reach.citation):
                    self._leading_in[reach.source_id, citation_key(holder)].append((bound.rule.id, reach))

    def of(self, row: Mapping[str, Any]) -> TouchingChange:
        source_id, citation = row["sourceId"], row["citation"]
        holders = (citation, *enclosing_citations(citation), row["unit"] or citation)
        found = [touch for holder in holders for touch in self._reached.get((source_id, citation_key(holder)), [])]
        if "text" in row["delta"]:
            found += self._leading_in.get((source_id, citation_key(citation)), [])
        direct_last = sorted(found, key=lambda touch: touch[1].referred_to_by is None)
        return TouchingChange(row, dict(direct_last))


def touched_findings(change: TouchingChange, findings: Mapping[str, Sequence[Finding]]) -> list[TouchedFinding]:
    """`findings` is by rule id."""
    return [
        TouchedFinding(rule_id, finding.outcome, reach.referred_to_by, finding.system)
        for rule_id, reach in sorted(change.touches.items())
        for finding in findings.get(rule_id, ())
    ]
