"""`changes.table`: the timeline's changes that reach a customer, and the findings that each touches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from docuclear.base.totaljs.schema import Row
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import CHANGES
from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.customers.store import read_folder
from docuclear.customers.withdrawals import unwithdrawn_changes
from docuclear.home.folder import Home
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


def add_changes(
    folder: CustomerFolder,
    changes: Iterable[TouchingChange],
    snapshot: ProfileSnapshot,
    findings: Sequence[Finding],
    run: int,
) -> int:
    """A change reaches a customer if it is in a regime that it follows, or touches one of its findings."""
    recorded = set(folder.first_cells(CHANGES))
    outcomes = {finding.rule_id: finding.outcome for finding in findings}
    rows = []
    for row, touches in changes:
        if row["id"] not in recorded:
            touched = [
                {"ruleId": rule_id, "outcome": outcomes[rule_id], "via": reach.referred_to_by}
                for rule_id, reach in sorted(touches.items())
                if rule_id in outcomes
            ]
            if touched or snapshot.follows(row["regime"]):
                rows.append({**row, "run": run, "findings": touched})
    folder.add(CHANGES, sorted(rows, key=lambda row: (row["captured_at"], row["sourceId"], row["seq"])))
    return len(rows)


def read_changes(home: Home, org_id: str) -> list[Row]:
    return unwithdrawn_changes(read_folder(home, org_id))
