"""`changes.table`: the timeline's changes that reach a customer, and the findings that each touches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from docuclear.base.totaljs.schema import Row
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import CHANGES
from docuclear.customers.records import Finding, ProfileSnapshot
from docuclear.customers.store import read_folder
from docuclear.customers.touches import TouchingChange, touched_findings
from docuclear.customers.withdrawals import unwithdrawn_changes
from docuclear.home.folder import Home


def add_changes(
    folder: CustomerFolder,
    changes: Iterable[TouchingChange],
    snapshot: ProfileSnapshot,
    findings: Sequence[Finding],
    run: int,
) -> int:
    """A change reaches a customer if it is in a regime that it follows, or touches one of its findings."""
    recorded = set(folder.first_cells(CHANGES))
    by_rule = defaultdict(list)
    for finding in findings:
        by_rule[finding.rule_id].append(finding)
    rows = []
    for change in changes:
        if (row := change.row)["id"] not in recorded:
            touched = touched_findings(change, by_rule)
            if touched or snapshot.follows(row["regime"]):
                rows.append({**row, "run": run, "findings": touched})
    folder.add(CHANGES, sorted(rows, key=lambda row: (row["captured_at"], row["sourceId"], row["seq"])))
    return len(rows)


def read_changes(home: Home, org_id: str) -> list[Row]:
    return unwithdrawn_changes(read_folder(home, org_id))
