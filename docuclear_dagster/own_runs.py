"""Runs that a command executes in its own process, on the instance that the UI shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import dagster as dg

from docuclear.home import Home
from docuclear.pipeline.batch import Result
from docuclear.pipeline.presence import at_work, is_at_work
from docuclear_dagster.definitions import build_definitions
from docuclear_dagster.instance import open_instance
from docuclear_dagster.resources.observer import Observer

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_WORKSPACE_TAG, _PROCESS_TAG = "docuclear/workspace", "docuclear/process"
_INTERRUPTS = ("DagsterExecutionInterruptedError", "KeyboardInterrupt")
_UNFINISHED = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


@dataclass(frozen=True)
class Runs:
    instance: dg.DagsterInstance
    observer: Observer
    definitions: dg.Definitions
    tags: dict[str, str]

    def execute(
        self, job_name: str, config: dict[str, Any], key: str | None = None, assets: Sequence[str] = ()
    ) -> list[str]:
        """Returns why the run crashed, if it did."""
        outcome = self.definitions.resolve_job_def(job_name).execute_in_process(
            {**config, **_QUIET},
            instance=self.instance,
            partition_key=key,
            asset_selection=[dg.AssetKey(name) for name in assets] or None,
            tags=self.tags,
            raise_on_error=False,
        )
        if _was_interrupted(outcome):
            raise KeyboardInterrupt
        return _crashes(outcome)

    def run(self, job_name: str, config: dict[str, Any], key: str | None = None, assets: Sequence[str] = ()) -> None:
        """A crash goes to the observer."""
        causes = self.execute(job_name, config, key, assets)
        self.observer.stage_finished(job_name, [Result(job_name, error=cause) for cause in causes])


@contextmanager
def own_runs(home: Home, observer: Observer) -> Iterator[Runs]:
    """Closes the runs of killed commands, each of which would hold a place in the daemon's queue for hours."""
    of_home = {_WORKSPACE_TAG: home.workspace_id}
    with open_instance(home) as instance, at_work(home, "runs") as process:
        with home.lock("dagster"):
            for run in instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED, tags=of_home)):
                if _was_killed(home, instance, run):
                    instance.report_run_canceled(run, "Its process died. A later run does what it left undone.")
        yield Runs(instance, observer, build_definitions(str(home.root), observer), {**of_home, _PROCESS_TAG: process})


def _was_killed(home: Home, instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    # A run that is launched again from the UI inherits the tags, and unlike a command's run has an origin.
    if run.remote_job_origin or is_at_work(home, run.tags[_PROCESS_TAG]):
        return False
    latest = instance.get_run_by_id(run.run_id)  # its process may just have ended well
    return latest is not None and not latest.is_finished


def _was_interrupted(outcome: dg.ExecuteInProcessResult) -> bool:
    """Dagster takes Ctrl+C for the failure of one run, after which the command would start the next."""
    errors = (getattr(event.event_specific_data, "error", None) for event in outcome.all_events if event.is_failure)
    return any(error and error.cls_name in _INTERRUPTS for error in errors)


def _crashes(outcome: dg.ExecuteInProcessResult) -> list[str]:
    """Why a run failed, unless it was for single sources or customers, which the observer has heard of."""
    failures = [event.step_failure_data for event in outcome.get_step_failure_events()]
    errors = [failure.error for failure in failures if failure.error and not failure.user_failure_data]
    return [
        " ".join((error.cause or error).message.split()).removeprefix("docuclear.errors.StoreError: ")
        for error in errors
    ]
