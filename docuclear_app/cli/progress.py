"""Progress bars for `sync`, on standard error and only in a terminal."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.observer import Observer
from docuclear_app.cli.output import console

if TYPE_CHECKING:
    from rich.progress import TaskID

_BARS = {
    "checks": {"check": "Checking sources"},
    "raw": {
        "raw": "Reading",
        "extracted": "Extracting",
        "timeline": "Recording changes",
        "graph": "Loading the graph",
    },
    "graph_version": {"graph_version": "Promoting the graph"},
    "customer_tables": {"customer_tables": "Updating customers"},
    "alerts": {"alerts": "Sending alerts"},
    "report": {"report": "Writing the report"},
}


class SyncProgress(Observer):
    """Draws the bars, and keeps the results that a summary may tell of."""

    def __init__(self) -> None:
        self.results: list[tuple[str, Result]] = []
        self._tasks: dict[str, TaskID] = {}
        self._bars = None
        if sys.stderr.isatty():
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

            columns = SpinnerColumn(finished_text="✓"), "{task.description}", BarColumn(), MofNCompleteColumn()
            self._bars = Progress(*columns, console=console(stderr=True), transient=True)
            self._bars.start()

    def close(self) -> None:
        if self._bars:
            self._bars.stop()

    def work_found(self, kind: str, count: int) -> None:
        if self._bars and count:
            self._tasks |= {stage: self._bars.add_task(label, total=count) for stage, label in _BARS[kind].items()}

    def stage_finished(self, stage: str, results: Sequence[Result]) -> None:
        self.results += [(stage, result) for result in results if _is_news(stage, result)]
        self.advance(stage, len(results) or 1)

    def advance(self, stage: str, steps: int = 1) -> None:
        if self._bars and stage in self._tasks:
            self._bars.advance(self._tasks[stage], steps)


def _is_news(stage: str, result: Result) -> bool:
    """Most of the four results of each source say nothing, and a large home has tens of thousands."""
    found = result.metadata
    return stage not in _BARS["raw"] or bool(result.error or found.get("new_changes") or found.get("warnings"))
