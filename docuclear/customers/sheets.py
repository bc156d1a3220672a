"""A customer's findings and changes as sheets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from docuclear.base.phrases import counted
from docuclear.base.spreadsheets.writer import Value, write_sheet
from docuclear.customers.records import Assessment, Finding
from docuclear.home.folder import Home
from docuclear.home.watch_status import WatchStatus
from docuclear.law.rules.facts import shown
from docuclear.law.rules.records import Outcome, Severity
from docuclear.law.timeline.export import CHANGE_COLUMNS, PROOF_COLUMNS, ChangeCells

_FINDING_COLUMNS = (
    *("outcome", "severity", "title", "citation", "recommendation", "applies_from", "date_inferred"),
    *("facts_needed", "facts_used", "needs_review", "review_reasons", "unwatched", "evidence"),
    *("regime", "ruleId", "decided_by", "run", "assessed_at", "source_ref"),
)
_CHANGE_COLUMNS = (
    *("sourceId", *CHANGE_COLUMNS, "findings", "weighed", "run", *PROOF_COLUMNS),
    *("relevance", "reason", "systems"),
)


def unwatched_behind(finding: Finding, unwatched: Mapping[str, WatchStatus]) -> dict[str, WatchStatus]:
    """The paused and retired sources that a finding cites."""
    cited = (cite.source_id or "" for cite in finding.detail.cites)
    return {source_id: unwatched[source_id] for source_id in cited if source_id in unwatched}


def unwatched_warnings(findings: Sequence[Finding], unwatched: Mapping[str, WatchStatus]) -> list[str]:
    counts = Counter(source_id for finding in findings for source_id in unwatched_behind(finding, unwatched))
    return [
        f"{source_id}, the law behind {counted(counts[source_id], 'finding')}, has been {state.notice}."
        for source_id, state in unwatched.items()
        if counts[source_id]
    ]


def export_findings(home: Home, findings: Sequence[Finding], assessment: Assessment | None, path: Path) -> None:
    """Gaps first, the most severe at the top. A preview has no assessment."""
    unwatched = home.ledger.read().unwatched
    ordered = sorted(findings, key=lambda f: (get_args(Outcome).index(f.outcome), get_args(Severity).index(f.severity)))
    run: dict[str, Value] = {"run": None, "assessed_at": None}
    if assessment:
        run = {"run": assessment.run, "assessed_at": assessment.at}
    write_sheet(path, "Findings", _FINDING_COLUMNS, (_finding_cells(finding, unwatched) | run for finding in ordered))


def export_customer_changes(home: Home, changes: Iterable[Mapping[str, Any]], path: Path) -> None:
    cells = ChangeCells(home)
    write_sheet(
        path, "Changes", _CHANGE_COLUMNS, (cells.of(row, row["delta"]) | _relevance_cells(row) for row in changes)
    )


def _finding_cells(finding: Finding, unwatched: Mapping[str, WatchStatus]) -> dict[str, Value]:
    detail, trace = finding.detail, finding.trace
    is_unmet = trace.met is not None and trace.met.value is False
    return {
        "outcome": finding.outcome,
        "severity": finding.severity,
        "title": detail.title,
        "citation": _lines(cite.full_citation for cite in detail.cites),
        "recommendation": detail.recommendation if is_unmet or finding.outcome == "gap" else None,
        "applies_from": trace.applies_from,
        "date_inferred": trace.date_inferred,
        "facts_needed": _lines(trace.facts_needed),
        "facts_used": _lines(f"{name}: {shown(value)}" for name, value in trace.facts_used.items()),
        "needs_review": finding.needs_review,
        "review_reasons": _lines(detail.review_reasons),
        "unwatched": _lines(f"{id_} has been {s.notice}" for id_, s in unwatched_behind(finding, unwatched).items()),
        "evidence": _lines(evidence.name for evidence in finding.evidence),
        "regime": finding.regime,
        "ruleId": finding.rule_id,
        "decided_by": finding.decided_by,
        "source_ref": _lines(f"{c.source_id}@{c.version} sha256:{c.sha256}" for c in detail.cites if c.source_id),
    }


def _relevance_cells(change: Mapping[str, Any]) -> dict[str, Value]:
    touched = (
        f"{t['ruleId']} ({t['outcome']}{', through ' + t['via'] if t['via'] else ''})" for t in change["findings"]
    )
    view = change["weighed"]
    rated = {"relevance": change["relevance"], "reason": change["reason"], "systems": _lines(change["systems"])}
    return rated | {"findings": _lines(touched), "weighed": view and f"{view['decision']}: {view['reasoning']}"}


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(texts))
