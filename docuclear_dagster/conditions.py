"""The automation condition of the assets that follow the sources. It reads the home, which is the truth.

Dagster's own conditions read its events, and would miss a rule pack's edit, a new profile or a date that has come.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import dagster as dg

from docuclear.base.errors import DocuClearError, describe_error
from docuclear.customers.partition_keys import partition_keys
from docuclear.home.folder import Home
from docuclear.operations.pipeline.stage_health import StageProblem, problems_to_report
from docuclear.operations.pipeline.waiting import waiting_for
from docuclear_dagster.sensors.guards import is_being_made, is_under_way, run_key

_ALSO = {"graph_version": "rules"}  # a faulty pack fails the promotion's run
_PATIENCE_SECONDS = 300  # a stage that is stuck, or never idle, must not silence those after it


@dataclass(frozen=True)
class Tick:
    home: Home
    instance: dg.DagsterInstance
    read_inputs: Callable[[Home], object]  # moves when the stage has something new to go on

    @cached_property
    def problems(self) -> list[StageProblem]:
        return problems_to_report(self.home)

    @cached_property
    def inputs(self) -> object:
        try:
            return self.read_inputs(self.home)
        except (DocuClearError, OSError) as error:
            return describe_error(error)

    def run_key(self, stage: str, partitions: Iterable[str | None]) -> str:
        states = {problem.state for problem in self.problems if problem.stage in (stage, _ALSO.get(stage))}
        minutes = 30 if states == {"failed"} else 5
        return run_key(stage, self.inputs, sorted(filter(None, partitions)), retry_minutes=minutes)


_TICK: ContextVar[Tick] = ContextVar("tick")


@contextmanager
def evaluating(tick: Tick) -> Iterator[Tick]:
    """Dagster gives a condition no resources."""
    token = _TICK.set(tick)
    try:
        yield tick
    finally:
        _TICK.reset(token)


class Behind(dg.AutomationCondition[Any]):
    @property
    def description(self) -> str:
        return "The home holds work for this stage."

    def evaluate(self, context: "dg.AutomationContext[Any]") -> "dg.AutomationResult[Any]":
        home = _TICK.get().home
        try:
            waiting = waiting_for(home, context.key.to_user_string(), backing_off=True)
        except (DocuClearError, OSError):
            return _answer(context, True)  # its run meets the same fault, and turns red with the cause
        if context.partitions_def is None:
            return _answer(context, bool(waiting))
        keys = set(partition_keys(home, waiting).values())
        return dg.AutomationResult(context, context.candidate_subset.compute_intersection_with_partition_keys(keys))


class UnderWay(dg.AutomationCondition[Any]):
    @property
    def description(self) -> str:
        return "A run or a command is at work on it. Unlike `in_progress`, this does not count a killed run."

    def evaluate(self, context: "dg.AutomationContext[Any]") -> "dg.AutomationResult[Any]":
        tick = _TICK.get()
        return _answer(context, is_under_way(tick.instance, tick.home, context.key))


class UpstreamAtWork(dg.AutomationCondition[Any]):
    @property
    def description(self) -> str:
        return "An asset that it depends on, at any remove, is about to move. One that has failed holds nothing up."

    def evaluate(self, context: "dg.AutomationContext[Any]") -> "dg.AutomationResult[Any]":
        tick, upstream = _TICK.get(), context.asset_graph.get_ancestor_asset_keys(context.key)
        if context.candidate_subset.is_empty or not (
            any(is_being_made(tick.home, key) for key in upstream)
            or any(dg.AssetKey(problem.stage) in upstream for problem in tick.problems if not problem.is_failed)
        ):
            return _answer(context, False)
        since = context.cursor or str(time.time())
        return _answer(context, abs(time.time() - float(since)) < _PATIENCE_SECONDS, cursor=since)


class JustTried(dg.AutomationCondition[Any]):
    @property
    def description(self) -> str:
        return "A run has lately been given this same work, and nothing that it goes on has moved since."

    def evaluate(self, context: "dg.AutomationContext[Any]") -> "dg.AutomationResult[Any]":
        tick, asked = _TICK.get(), context.candidate_subset
        if asked.is_empty:
            return _answer(context, False)
        partitions = asked.expensively_compute_partition_keys() if asked.is_partitioned else ()
        tags = {"dagster/run_key": tick.run_key(context.key.to_user_string(), partitions)}
        return _answer(context, bool(tick.instance.get_runs(dg.RunsFilter(tags=tags), limit=1)))


def _answer(context: "dg.AutomationContext[Any]", holds: bool, cursor: str | None = None) -> "dg.AutomationResult[Any]":
    return dg.AutomationResult(context, context.candidate_subset if holds else context.get_empty_subset(), cursor)


def when_behind() -> dg.AutomationCondition[Any]:
    """An asset that is not green is made again too: a stage with nothing to do changes nothing, and turns green."""
    needed = Behind() | dg.AutomationCondition.missing() | dg.AutomationCondition.execution_failed()
    return needed & ~UnderWay() & ~UpstreamAtWork() & ~JustTried()
