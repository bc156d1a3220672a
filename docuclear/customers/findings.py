"""Findings: each rule of a customer's regimes, evaluated on one snapshot on one day."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

import msgspec

from docuclear.base.errors import InputError
from docuclear.base.totaljs.schema import TableSchema
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import ASSESSMENTS, FINDINGS, SCHEMAS
from docuclear.customers.profiles import latest_snapshot
from docuclear.customers.records import Assessment, Detail, Evidence, Finding, ProfileSnapshot
from docuclear.home.folder import Home
from docuclear.law.graph.rule_binding import bind_now
from docuclear.law.rules.evaluation import Evaluator, Trace
from docuclear.law.rules.records import BoundRule, Rule
from docuclear.law.rules.rulebook import Rulebook

_AS_TEXT = TableSchema.parse(SCHEMAS[FINDINGS].header.replace(":object", ":string"))
_OBJECT_CELLS: dict[str, msgspec.json.Decoder[Any]] = {
    "detail": msgspec.json.Decoder(Detail),
    "trace": msgspec.json.Decoder(Trace),
    "evidence": msgspec.json.Decoder(tuple[Evidence, ...]),
}


def evaluate_rules(rules: Sequence[BoundRule], snapshot: ProfileSnapshot, on: date, run: int) -> list[Finding]:
    evaluator = evaluator_for((bound.rule for bound in rules), snapshot)
    findings = []
    for bound in rules:
        rule, reasons = bound.rule, bound.review_reasons
        outcome, trace = evaluator.evaluate(rule, on)
        detail = Detail(rule.title, rule.pack, bound.fingerprint, rule.recommendation, bound.bindings, reasons)
        evidence = tuple(received for received in snapshot.evidence if received.rule_id == rule.id)
        findings.append(
            Finding(run, rule.id, rule.regime, outcome, rule.severity, bool(reasons), "code", detail, trace, evidence)
        )
    return findings


def preview(home: Home, folder: CustomerFolder, rulebook: Rulebook, on: date) -> list[Finding]:
    """The findings on another day, if the law and the profile stay as they are. Their run is 0."""
    snapshot = latest_snapshot(folder)
    return evaluate_rules(
        [bound for bound in bind_now(home, rulebook) if snapshot.follows(bound.rule.regime)], snapshot, on, 0
    )


def evaluator_for(rules: Iterable[Rule], snapshot: ProfileSnapshot) -> Evaluator:
    """Facts are typed again, because a pack may have been written or changed since they were given."""
    typed, unoffered = {}, {}
    for name, fact in {name: fact for rule in rules for name, fact in rule.facts.items()}.items():
        try:
            value = fact.read(name, stored := snapshot.facts.get(name))
            if value is not None and not fact.number_problem(stored, value):  # otherwise it is asked again
                typed[name] = value
        except InputError:
            # The value is left out: Dagster logs this message.
            wanted = ", ".join(fact.options) or f"a {fact.type}"
            raise InputError(f"The fact {name} takes {wanted}. Correct it with `docuclear customer set`.") from None
        if gained := set(fact.options) - set(snapshot.offered.get(name, fact.options)):
            unoffered[name] = gained
    return Evaluator(typed, unoffered)


def assessments_of(folder: CustomerFolder) -> list[Assessment]:
    return msgspec.convert(folder.records(ASSESSMENTS), list[Assessment])


def latest_assessment(folder: CustomerFolder) -> Assessment | None:
    row = folder.last(ASSESSMENTS)
    return msgspec.convert(row, Assessment) if row else None


def chosen_assessment(folder: CustomerFolder, run: int | None) -> Assessment | None:
    if run is None:
        return latest_assessment(folder)
    if not 0 < run <= len(assessments := assessments_of(folder)):
        raise InputError(f"{folder.org_id} has no run {run}. It has had {len(assessments)}.")
    return assessments[run - 1]


def findings_of(folder: CustomerFolder, assessment: Assessment | None) -> list[Finding]:
    if assessment is None:
        return []
    return list(map(_decoded, folder.lines_starting(FINDINGS, assessment.run)))


def _decoded(line: bytes) -> Finding:
    """Object cells go straight to their records. By way of dicts, they took a sixth of each customer's update."""
    row = _AS_TEXT.decode(line.decode())
    return msgspec.convert(row | {name: cell.decode(row[name]) for name, cell in _OBJECT_CELLS.items()}, Finding)
