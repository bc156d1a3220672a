"""What a customer's assessment leaves out."""

from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import asdict

from docuclear.base.errors import InputError
from docuclear.customers.coverage.records import Coverage, SuggestedRegime, TextCoverage
from docuclear.customers.coverage.words import (
    duty_count,
    not_assessed_in_brief,
    not_assessed_sentences,
    suggestion_sentence,
    uncovered_share,
)
from docuclear.customers.findings import latest_assessment, snapshot_of
from docuclear.customers.source_health import lapse_sentences
from docuclear.customers.store import read_folder
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.operations.pipeline.customer_health import blocking_problems, catch_up_warning, lapses_of, sheet_caveats
from docuclear.operations.pipeline.stage_health import StageProblem, assessment_problems
from docuclear.sources.management.lapses import SourceLapse

__all__ = [
    "Coverage",
    "CoverageResult",
    "CustomerCoverage",
    "SuggestedRegime",
    "TextCoverage",
    "duty_count",
    "export_coverage",
    "not_assessed_in_brief",
    "not_assessed_sentences",
    "read_coverage",
    "suggestion_sentence",
    "uncovered_share",
]

_COLUMNS = "act", "citation", "heading", "text", "role", "is_certain", "unit", "sourceId"


class CustomerCoverage(Coverage, frozen=True):
    org_id: str = field(name="orgId")
    run: int
    texts: list[TextCoverage]
    source_lapses: list[SourceLapse]


class CoverageResult(Struct, frozen=True):
    coverage: CustomerCoverage
    warnings: list[str]
    blocked_by: list[StageProblem]


def read_coverage(home: Home, org_id: str) -> CoverageResult:
    """Of the latest run, with each duty that binds the customer and that no rule covers."""
    from docuclear.customers.law_snapshot import LawSnapshot

    folder = read_folder(home, org_id)
    if (latest := latest_assessment(folder)) is None:
        raise InputError(f"{org_id} has not been assessed. Run `docuclear customer assess {org_id}`.")
    meter = LawSnapshot(home, GraphVersions(home.graph_folder).get(latest.graph_version_id)).coverage
    snapshot, lapses = snapshot_of(folder, latest), lapses_of(home, org_id)
    coverage = CustomerCoverage(
        **asdict(meter.measure(snapshot)),
        org_id=org_id,
        run=latest.run,
        texts=meter.texts(snapshot),
        source_lapses=lapses,
    )
    blocked_by = blocking_problems(home, org_id, assessment_problems(home))
    return CoverageResult(coverage, catch_up_warning(org_id, blocked_by) + lapse_sentences(lapses), blocked_by)


def export_coverage(home: Home, org_id: str, out: Path) -> CoverageResult:
    """Writes the duties that no rule covers to a .csv, .tsv or .xlsx file."""
    from docuclear.customers.sheets import write_with_caveats

    coverage = (result := read_coverage(home, org_id)).coverage
    rows = (
        asdict(duty) | {"act": text.title, "sourceId": text.source_id}
        for text in coverage.texts
        for duty in text.uncovered
    )
    caveats = sheet_caveats(result.blocked_by, coverage.source_lapses, coverage)
    write_with_caveats(out, "Not covered", _COLUMNS, rows, caveats)
    return result
