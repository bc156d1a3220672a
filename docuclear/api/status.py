"""The health of the sources, and the work that is behind or has failed."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from docuclear.api.orchestrator import Orchestrator
from docuclear.home.folder import Home
from docuclear.operations.pipeline.stage_health import StageProblem, stage_problems, without_customers
from docuclear.sources.management.status import SourceStatus, source_statuses

__all__ = ["BlockingProblem", "HomeStatus", "SourceOverview", "StageProblem", "get_status", "list_stage_problems"]


class BlockingProblem(Struct, frozen=True):
    """A stage's problem, as it is shown beside a source. It names no customer."""

    stage: str
    state: str
    cause: str
    since: datetime | None


class SourceOverview(SourceStatus, frozen=True):
    problems: tuple[BlockingProblem, ...] = ()


class HomeStatus(Struct, frozen=True):
    sources: list[SourceOverview]
    problems: list[StageProblem]  # these may name customers


def get_status(home: Home, orchestrator: Orchestrator) -> HomeStatus:
    """Every source, each with the problems that hold it up. A problem that names no source holds up all."""
    problems, statuses = list_stage_problems(home, orchestrator), source_statuses(home)
    blocking: dict[str, list[BlockingProblem]] = {status.source_id: [] for status in statuses}
    for problem in without_customers(problems):
        shown = BlockingProblem(problem.stage, problem.state, problem.cause, problem.since)
        # What stops a promotion stops that of every source's next version too.
        is_general = not problem.source_ids or (problem.is_failed and problem.stage == "graph_version")
        for source_id in blocking.keys() if is_general else blocking.keys() & problem.source_ids:
            blocking[source_id].append(shown)
    sources = [SourceOverview(**asdict(status), problems=tuple(blocking[status.source_id])) for status in statuses]
    return HomeStatus(sources, problems)


def list_stage_problems(home: Home, orchestrator: Orchestrator) -> list[StageProblem]:
    """The work that is behind or has failed, and any damage to the orchestrator's own files."""
    damaged = [StageProblem("dagster", "failed", cause) for cause in orchestrator.storage_problems(home)]
    return [*stage_problems(home), *damaged]
