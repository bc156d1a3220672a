"""The notices of a customer's assessment runs: the amendments that reached it, and the findings that changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from docuclear.base.phrases import clipped, counted
from docuclear.customers.amendments import Amendment, amendments_in
from docuclear.customers.findings import findings_of
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import FINDINGS
from docuclear.customers.records import Assessment, Difference
from docuclear.customers.withdrawals import withdrawals_in
from docuclear.home.folder import Home
from docuclear.home.ledger.table import LedgerSnapshot
from docuclear.law.rules.records import Severity
from docuclear.publishing.alerts.amendments import POINTS_KEPT, customer_notice, stable_id, withdrawal_notice
from docuclear.publishing.alerts.migrations import is_formerly_hidden_noise
from docuclear.publishing.alerts.outbox import Notice
from docuclear.publishing.alerts.preexisting import PreexistingVersions
from docuclear.publishing.notes.highlights import Change
from docuclear.publishing.notes.note import note_on


class RunNotice(NamedTuple):
    run: int
    notice: Notice
    is_preexisting: bool  # it belongs in the feed, and in no digest
    version: int = 0
    is_old_noise: bool = False  # see `is_formerly_hidden_noise`


def notices_of(
    home: Home, snapshot: LedgerSnapshot, folder: CustomerFolder, runs: Sequence[Assessment], first: int
) -> Iterator[RunNotice]:
    """From `runs[first]` on, oldest first."""
    if not runs[first:]:
        return
    reached, preexisting = defaultdict[int, list[Amendment]](list), PreexistingVersions(folder)
    for amendment in amendments_in(folder):
        for number in set(amendment.runs.values()):
            reached[number].append(amendment)
    withdrawals = withdrawals_in(folder)
    for previous, run in list(zip([None, *runs], runs, strict=False))[first:]:
        for withdrawal in (row for row in withdrawals if row["run"] == run.run):
            history, version = snapshot.history(withdrawal["sourceId"]), withdrawal["detail"]["version"]
            notice = withdrawal_notice(home, history, history.versions[version], folder.org_id)
            yield RunNotice(run.run, notice, False, version)
        findings = {(f.rule_id, f.system): f for f in findings_of(folder, run)} if reached[run.run] else {}
        for amendment in reached[run.run]:
            history = snapshot.history(amendment.source_id)
            is_preexisting = preexisting.includes(history.versions[amendment.version], amendment.regime, previous, run)
            is_old_noise = is_formerly_hidden_noise(run, amendment)
            note = note_on(amendment, amendment.source_id, findings, run.at.date(), run.run)
            notice = customer_notice(home, history, note, folder.org_id + "/late" * is_old_noise)
            yield RunNotice(run.run, notice, is_preexisting, amendment.version, is_old_noise)
        if changed := _findings_notice(home, folder, run):
            yield RunNotice(run.run, changed, is_preexisting=previous is None)


def _findings_notice(home: Home, folder: CustomerFolder, run: Assessment) -> Notice | None:
    """Only outcomes that changed. A finding whose provision was reworded is named in that amendment's notice."""
    groups = {"gap opened": run.result.new, "gap resolved": run.result.resolved, "other": run.result.changed}
    changed = [
        (kind, difference)
        for kind, group in groups.items()
        for difference in group
        if difference.before != difference.after and (difference.before or difference.after == "gap")
    ]
    if not changed:
        return None
    findings = {row["ruleId"]: row for row in folder.rows_starting(FINDINGS, run.run)}
    rank = {id_: get_args(Severity).index(row["severity"]) for id_, row in findings.items()}
    changed.sort(key=lambda pair: (list(groups).index(pair[0]), rank.get(pair[1].rule_id, 0)))
    kinds = Counter(kind for kind, _ in changed)
    gaps = [f"{counted(kinds[f'gap {how}'], 'gap')} {how}" for how in ("opened", "resolved") if kinds[f"gap {how}"]]
    return Notice(
        id=stable_id(home, f"{folder.org_id}/run {run.run} at {run.at.isoformat()}"),
        at=run.at,
        title=", ".join([*gaps, *([f"{counted(kinds['other'], 'finding')} changed"] if kinds["other"] else [])]),
        summary=f"Assessment {run.run} leaves {counted(run.result.outcomes['gap'], 'gap')} open.",
        points=tuple(_point(difference, findings.get(difference.rule_id)) for _, difference in changed[:POINTS_KEPT]),
        point_count=len(changed),
    )


def _point(difference: Difference, finding: Change | None) -> str:
    before, after = ((outcome or "not assessed").replace("_", " ") for outcome in (difference.before, difference.after))
    name = f"{clipped(finding['detail']['title'], 120)} ({finding['severity']})" if finding else difference.rule_id
    point = f"{name}: {before} → {after}, as {clipped('; '.join(difference.why), 160)}."
    return f"{point} {clipped(finding['detail']['recommendation'], 200)}" if finding and after == "gap" else point
