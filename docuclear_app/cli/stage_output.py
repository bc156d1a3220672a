"""How `status`, `doctor` and the customers' commands word a stage that is behind or has failed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from docuclear.base.phrases import listed
from docuclear.home.folder import Home
from docuclear_app.cli.output import minute, warn

if TYPE_CHECKING:
    from docuclear.operations.pipeline.stage_health import StageProblem

CATCH_UP = "run `docuclear sync`, or leave `docuclear ui` running"


def problem_lines(problems: Sequence["StageProblem"]) -> Iterator[str]:
    """Failures first. Those that differ only in whom they concern share a line."""
    alike: dict[tuple[str, str, str], list[StageProblem]] = {}
    for problem in sorted(problems, key=lambda problem: not problem.is_failed):
        alike.setdefault((problem.stage, problem.state, problem.cause), []).append(problem)
    for (stage, state, cause), group in alike.items():
        names = [name for problem in group for name in filter(None, (problem.org_id, *problem.source_ids))]
        since = min((problem.since for problem in group if problem.since), default=None)
        whom, when = f" for {listed(names, 5)}" if names else "", f" since {minute(since)} UTC" if since else ""
        yield f"{stage} {'has failed' if state == 'failed' else 'is behind'}{whom}{when}: {cause}"


def warn_if_held_up(home: Home, org_id: str, state: str = "may be out of date") -> list["StageProblem"]:
    from docuclear.operations.pipeline.customer_health import holding_up
    from docuclear.operations.pipeline.stage_health import assessment_problems

    problems = holding_up(home, org_id, assessment_problems(home))
    if problems:
        needs_sync = any(problem.stage not in ("graph_version", "rules", "customer_tables") for problem in problems)
        command = "sync" if needs_sync else f"customer assess {org_id}"
        warn(f"warning: {org_id} {state}: {'mend what failed, then ' * problems[0].is_failed}run `docuclear {command}`")
    for line in problem_lines([problem for problem in problems if problem.is_failed]):
        warn(f"warning: {line}")
    return problems
