"""Following a run: what an interface subclasses to show progress, and what a use case collects for its result."""

from collections.abc import Sequence

from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.observer import Observer

__all__ = ["Observer", "Result", "ResultCollector"]

_SOURCE_STAGES = "raw", "extracted", "timeline", "graph"


class ResultCollector(Observer):
    """Keeps the results that a summary may mention, and passes everything on to the caller's observer."""

    def __init__(self, observer: Observer | None = None) -> None:
        self.observer = observer or Observer()
        self.results: list[tuple[str, Result]] = []

    def work_found(self, kind: str, count: int) -> None:
        self.observer.work_found(kind, count)

    def stage_finished(self, stage: str, results: Sequence[Result]) -> None:
        self.results += [(stage, result) for result in results if _is_worth_keeping(stage, result)]
        self.observer.stage_finished(stage, results)


def _is_worth_keeping(stage: str, result: Result) -> bool:
    """Most of the four results of each source say nothing, and a large home has tens of thousands."""
    found = result.metadata
    return stage not in _SOURCE_STAGES or bool(result.error or found.get("new_changes") or found.get("warnings"))
