"""Whether a customer's results are current. A stage before its own can hold them up too."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec

from docuclear.customers.layout import REPORT, SNAPSHOTS, customer_ids, folder_of
from docuclear.customers.records import Snapshot
from docuclear.customers.report.stamp import reported_sources
from docuclear.files import write_atomically
from docuclear.home import Home
from docuclear.pipeline.stage_health import SOURCE_STAGES, StageProblem
from docuclear.reports.banner import with_banner
from docuclear.reports.phrases import day
from docuclear.totaljs.lines import last_line


def holding_up(home: Home, org_id: str, problems: Sequence[StageProblem]) -> list[StageProblem]:
    """Those that keep its findings from being current, with failures first, and its own before the others."""
    found = [
        problem
        for problem in problems
        if (problem.stage == "customer_tables" and problem.org_id in (None, org_id))
        or problem.stage in ("graph_version", "rules")
    ]
    if of_sources := [problem for problem in problems if problem.stage in SOURCE_STAGES]:
        relied_on = _relied_on(home, org_id, {id_ for problem in of_sources for id_ in problem.source_ids})
        found += (problem for problem in of_sources if not problem.source_ids or relied_on & set(problem.source_ids))
    return sorted(found, key=lambda problem: (not problem.is_failed, problem.org_id is None))


def mark_customer_reports(home: Home, problems: Sequence[StageProblem], org_ids: Iterable[str] | None = None) -> None:
    """Has each report say whether a failure holds it up. The cause is the team's business, and may name others."""
    failures = [problem for problem in problems if problem.is_failed]
    with home.lock("customers"):  # so that a folder that was erased does not come back
        for org_id in customer_ids(home) if org_ids is None else org_ids:
            with suppress(OSError):
                page = (path := folder_of(home, org_id) / REPORT).read_bytes()
                if (marked := with_banner(page, _warning(holding_up(home, org_id, failures)))) != page:
                    write_atomically(path, marked)


def _warning(failures: Sequence[StageProblem]) -> str | None:
    if not failures:
        return None
    since = min((problem.since for problem in failures if problem.since), default=None)
    when = f" since {day(since)}" if since else ""
    return (
        f"This report may be out of date. A fault has kept it from being updated{when},"
        " so later changes to the law, the rules or your answers may be missing."
    )


def _relied_on(home: Home, org_id: str, source_ids: set[str]) -> set[str]:
    """Of these sources, those in its regimes, and any other that its last run rested on."""
    folder, histories = folder_of(home, org_id), home.ledger.read_settled().sources
    try:
        snapshot = msgspec.json.decode(last_line(folder / SNAPSHOTS), type=Snapshot)
    except (ValueError, OSError):
        return source_ids
    followed = {id_ for id_ in source_ids if id_ in histories and snapshot.follows(histories[id_].source.regime)}
    return followed | source_ids.intersection(reported_sources(folder))
