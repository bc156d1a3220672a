"""How `status`, `doctor` and the customers' commands word a stage that is behind or has failed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from docuclear.base.phrases import listed
from docuclear_app.cli.output import minute

if TYPE_CHECKING:
    from docuclear.api.status import StageProblem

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
