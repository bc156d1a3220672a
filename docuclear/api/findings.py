"""Assessing a customer, and reading its findings, the changes that reach it and its report."""

from datetime import date, datetime
from pathlib import Path
from typing import get_args

from msgspec import Struct, convert, field, to_builtins
from msgspec.structs import asdict, replace

from docuclear.api.orchestrator import Orchestrator
from docuclear.api.progress import Observer, ResultCollector
from docuclear.base.clock import to_moment
from docuclear.base.errors import DocuClearError, InputError
from docuclear.base.phrases import counted, short_title
from docuclear.customers import sheets
from docuclear.customers.amendments import amendments_in, changes_in
from docuclear.customers.coverage.records import Coverage
from docuclear.customers.coverage.words import not_loaded_sentences
from docuclear.customers.finding_words import cited_law, inferred_note
from docuclear.customers.findings import (
    chosen_assessment,
    findings_for_system,
    findings_of,
    latest_assessment,
    preview,
    snapshot_of,
)
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import AGENT_MEMORY
from docuclear.customers.outcome_changes import OutcomeChange, outcome_changes
from docuclear.customers.outcome_words import outcome_words, touched_words
from docuclear.customers.records import Assessment, Difference, Evidence, Finding, RecordedChange
from docuclear.customers.source_health import lapse_sentences, lapses_behind
from docuclear.customers.store import open_store, read_folder
from docuclear.customers.withdrawals import withdrawals_in
from docuclear.home.folder import Home
from docuclear.law.graph.rule_binding import rulebook_of
from docuclear.law.rules.records import Outcome, Severity
from docuclear.operations.pipeline.active_processes import mark_active
from docuclear.operations.pipeline.backlog import customers_behind, graph_is_behind, rule_problems
from docuclear.operations.pipeline.customer_health import (
    blocking_problems,
    catch_up_warning,
    lapses_of,
    mark_customer_reports,
    sheet_caveats,
)
from docuclear.operations.pipeline.stage_health import StageProblem, assessment_problems
from docuclear.publishing.notes.note import AmendmentNote, note_on
from docuclear.publishing.notes.subjects import Subject
from docuclear.sources.management.lapses import SourceLapse

__all__ = [
    "OUTCOMES",
    "SEVERITIES",
    "AmendmentNote",
    "Assessment",
    "ChangeList",
    "ChangeWithdrawal",
    "CustomerAssessment",
    "CustomerChange",
    "CustomerReport",
    "Difference",
    "Evidence",
    "Finding",
    "FindingList",
    "ListedFinding",
    "ModelOpinion",
    "OutcomeChange",
    "SourceLapse",
    "StageProblem",
    "Subject",
    "assess_customer",
    "cited_law",
    "export_changes",
    "export_findings",
    "inferred_note",
    "list_changes",
    "list_findings",
    "list_outcome_changes",
    "outcome_words",
    "touched_words",
    "write_customer_report",
]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)  # the most urgent first
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class CustomerAssessment(Assessment, frozen=True):
    org_id: str = field(name="orgId")
    reassessed: bool
    problems: list[str]  # in the rule packs, whose last good rules were used
    source_lapses: list[SourceLapse]
    warnings: list[str]


class ListedFinding(Finding, frozen=True):
    unwatched: list[str]  # the paused and retired sources that it cites
    source_lapses: list[SourceLapse]  # those too, and any that is failing, held or overdue
    system_id: str | None = field(name="system")


class FindingList(Struct, frozen=True):
    findings: list[ListedFinding]
    assessment: Assessment | None  # None for a preview, and before the first run
    warnings: list[str]
    blocked_by: list[StageProblem]  # what keeps the latest run from being current
    source_lapses: list[SourceLapse]
    coverage: Coverage | None  # for a preview, that of the latest run


class ModelOpinion(Struct, frozen=True):
    decision: str
    reasoning: str

    def __str__(self) -> str:
        return f"A model finds it {self.decision.replace('_', ' ')}: {self.reasoning}"


class CustomerChange(RecordedChange, frozen=True):
    weighed: ModelOpinion | None  # only for a customer who has opted in
    source_lapses: tuple[SourceLapse, ...] = ()  # its source, if a later change to that could go unseen


class ChangeWithdrawal(Struct, frozen=True):
    source_id: str = field(name="sourceId")
    change_ids: list[str]
    note: str


class ChangeList(Struct, frozen=True):
    changes: list[CustomerChange]
    notes: list[AmendmentNote]  # the same changes by amendment and subject, oldest first
    withdrawals: list[ChangeWithdrawal]
    warnings: list[str]
    blocked_by: list[StageProblem]
    source_lapses: list[SourceLapse]
    coverage: Coverage | None


class CustomerReport(Struct, frozen=True):
    org_id: str = field(name="orgId")
    path: str
    warnings: list[str]
    blocked_by: list[StageProblem]


def assess_customer(
    home: Home, org_id: str, orchestrator: Orchestrator, *, observer: Observer | None = None, actor: str
) -> CustomerAssessment:
    """Brings one customer up to date, and gives its latest run. It checks no source."""
    home = home.acting_as(actor)
    before = latest_assessment(read_folder(home, org_id))
    if graph_is_behind(home) or org_id in customers_behind(home):
        with mark_active(home, "sync"):
            orchestrator.run_backlog(home, collector := ResultCollector(observer), only_customer=org_id)
        if errors := [f"{result.id}: {result.error}" for _, result in collector.results if result.error]:
            raise DocuClearError(" ".join(errors))
    if (latest := latest_assessment(read_folder(home, org_id))) is None:
        raise DocuClearError(f"{org_id} could not be assessed. Run `docuclear status` to see what is holding it up.")
    return CustomerAssessment(
        latest.run,
        latest.snapshot,
        latest.graph_version_id,
        latest.at,
        latest.result,
        org_id=org_id,
        reassessed=latest != before,
        problems=rule_problems(home),
        source_lapses=(lapses := lapses_of(home, org_id)),
        warnings=lapse_sentences(lapses),
    )


def list_outcome_changes(home: Home, org_id: str, *, run: int | None = None) -> list[OutcomeChange]:
    """What the latest run, or `run`, found to be new, resolved or changed, in the words that a client reads."""
    assessment = chosen_assessment(folder := read_folder(home, org_id), run)
    return outcome_changes(home, folder, assessment, only_material=False) if assessment else []


def list_findings(
    home: Home, org_id: str, *, run: int | None = None, on: date | str | None = None, system: str | None = None
) -> FindingList:
    """Of the latest run, or of `run`. With `on`, a preview of that day under the present profile and rules."""
    if on and run:
        raise InputError("--on previews the profile and rules in force, so it cannot go with --run. Give one of them.")
    folder, assessment, blocked_by = read_folder(home, org_id), None, []
    if on:
        rulebook = rulebook_of(home)
        found, warnings = preview(home, folder, rulebook, to_moment(on).date()), rulebook.problems
    else:
        found = findings_of(folder, assessment := chosen_assessment(folder, run))
        blocked_by = [] if run else _blocking(home, org_id)
        warnings = catch_up_warning(org_id, blocked_by, is_assessed=assessment is not None)
    if system is not None:
        if gaps := sum(finding.outcome == "gap" and finding.system is None for finding in found):
            warnings = [*warnings, f"This leaves out {counted(gaps, 'gap')} of the organisation's own."]
        found = findings_for_system(found, snapshot_of(folder, assessment), system)
    unwatched, lapses = home.ledger.read().unwatched, lapses_of(home, org_id, found)
    listed = [
        ListedFinding(
            **asdict(each),
            unwatched=[*sheets.unwatched_behind(each, unwatched)],
            source_lapses=lapses_behind(each, lapses),
            system_id=each.system,
        )
        for each in found
    ]
    measured = assessment or latest_assessment(folder)
    coverage = measured.result.coverage if measured else None
    return FindingList(listed, assessment, warnings + lapse_sentences(lapses), blocked_by, lapses, coverage)


def export_findings(
    home: Home,
    org_id: str,
    out: Path,
    *,
    run: int | None = None,
    on: date | str | None = None,
    system: str | None = None,
) -> FindingList:
    """Writes what `list_findings` gives to a .csv, .tsv or .xlsx file, and returns it."""
    listed = list_findings(home, org_id, run=run, on=on, system=system)
    caveats = sheet_caveats(listed.blocked_by, listed.source_lapses, listed.coverage)
    sheets.export_findings(home, listed.findings, listed.assessment, out, listed.source_lapses, caveats)
    return listed


def list_changes(home: Home, org_id: str, *, run: int | None = None) -> ChangeList:
    """Every change in the law that has reached the customer, oldest first, or only those that `run` brought."""
    folder = read_folder(home, org_id)
    assessment = chosen_assessment(folder, run)  # a missing run must not look like one that no change reached
    blocked_by = _blocking(home, org_id) if run is None else []
    opinions = {row["id"]: row for row in folder.records(AGENT_MEMORY)}
    rows = [row | {"weighed": opinions.get(row["id"])} for row in changes_in(home, folder) if run in (None, row["run"])]
    lapses = lapses_of(home, org_id)
    lapsed = {lapse.source_id: (lapse,) for lapse in lapses}
    changes = [replace(c, source_lapses=lapsed.get(c.source_id, ())) for c in convert(rows, list[CustomerChange])]
    coverage = assessment.result.coverage if assessment else None
    not_loaded = not_loaded_sentences(coverage) if coverage else []
    warnings = catch_up_warning(org_id, blocked_by) + lapse_sentences(lapses) + not_loaded
    return ChangeList(changes, _notes(home, folder, run), _withdrawals(folder), warnings, blocked_by, lapses, coverage)


def export_changes(home: Home, org_id: str, out: Path, *, run: int | None = None) -> ChangeList:
    """Writes what `list_changes` gives to a .csv, .tsv or .xlsx file, and returns it."""
    listed = list_changes(home, org_id, run=run)
    caveats = sheet_caveats(listed.blocked_by, listed.source_lapses)
    caveats += not_loaded_sentences(listed.coverage) if listed.coverage else []
    sheets.export_customer_changes(home, to_builtins(listed.changes, builtin_types=[datetime]), out, caveats)
    return listed


def write_customer_report(home: Home, org_id: str, *, actor: str) -> CustomerReport:
    """Writes the report of the latest run afresh, as one HTML file in the customer's folder."""
    from docuclear.publishing.customer_report.writer import Reporter

    with open_store(home := home.acting_as(actor)) as store:
        path = Reporter(home).write(store.open(org_id))
    if path is None:
        raise InputError(f"{org_id} has not been assessed. Run `docuclear customer assess {org_id}`.")
    mark_customer_reports(home, blocked_by := _blocking(home, org_id), [org_id])
    warnings = catch_up_warning(org_id, blocked_by) + lapse_sentences(lapses_of(home, org_id))
    return CustomerReport(org_id, str(path), warnings, blocked_by)


def _blocking(home: Home, org_id: str) -> list[StageProblem]:
    return blocking_problems(home, org_id, assessment_problems(home))


def _notes(home: Home, folder: CustomerFolder, run: int | None) -> list[AmendmentNote]:
    if (assessment := chosen_assessment(folder, run)) is None:
        return []
    findings = {each.key: each for each in findings_of(folder, assessment)}
    sources, notes = home.ledger.read_settled().sources, []
    for each in amendments_in(folder):
        newest = sources[each.source_id].newest if each.source_id in sources else None
        title = short_title(newest.raw.title) if newest else each.source_id
        notes.append(note_on(each, title, findings, assessment.at.date(), run))
    return [note for note in notes if note.count]


def _withdrawals(folder: CustomerFolder) -> list[ChangeWithdrawal]:
    return [
        ChangeWithdrawal(row["sourceId"], row["detail"]["withdraws"], row["note"]) for row in withdrawals_in(folder)
    ]
