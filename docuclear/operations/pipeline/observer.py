"""Lets the process that started a run follow it."""

from collections.abc import Sequence

from docuclear.operations.pipeline.batch import Result


class Observer:
    """Does nothing. The command line passes one that moves its progress bars."""

    def work_found(self, kind: str, count: int) -> None:
        pass

    def stage_finished(self, stage: str, results: Sequence[Result]) -> None:
        pass
