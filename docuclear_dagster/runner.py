"""Brings a home up to date in this process, through the jobs that the sensors launch."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import closing, suppress
from pathlib import Path

from docuclear.customers.layout import folder_of
from docuclear.graph.holding import keeping_draft_open
from docuclear.home import Home
from docuclear.pipeline.backlog import customers_behind, graph_is_behind, sources_behind
from docuclear.pipeline.batch import Result
from docuclear.workers import Workers
from docuclear_dagster.assets.customers import customer_tables
from docuclear_dagster.assets.partitions import BATCH_SIZE, CUSTOMERS, SOURCES, add_partitions, batch_config
from docuclear_dagster.assets.sources import ingest
from docuclear_dagster.jobs import backup_job, customers_job, ingest_job, promote_job
from docuclear_dagster.own_runs import Runs, own_runs
from docuclear_dagster.resources.observer import Observer

_SOURCES_WORTH_WORKERS = 100  # a worker takes seconds to import Dagster


def run_backlog(
    home: Home, observer: Observer, *, only_customer: str | None = None, only_source: str | None = None
) -> None:
    """With `only_customer` it runs no source. With `only_source` it runs no other, and so fetches nothing."""
    with own_runs(home, observer) as runs:
        source_ids = [] if only_customer else [id_ for id_ in sources_behind(home) if only_source in (None, id_)]
        add_partitions(runs.instance, SOURCES, source_ids)
        observer.work_found("sources", len(source_ids))
        with keeping_draft_open():
            _ingest(home, runs, source_ids)
            if graph_is_behind(home):
                observer.work_found("graph", 1)
                runs.run(promote_job.name, {})
        org_ids = [org_id for org_id in customers_behind(home) if only_customer in (None, org_id)]
        add_partitions(runs.instance, CUSTOMERS, org_ids)
        observer.work_found("customers", len(org_ids))
        for batch in _batches(org_ids, BATCH_SIZE):
            if present := [org_id for org_id in batch if folder_of(home, org_id).exists()]:  # not erased meanwhile
                runs.run(customers_job.name, batch_config(customer_tables, present), key=present[0])


def run_backup(home: Home, observer: Observer) -> list[str]:
    """Returns why the run crashed, if it did."""
    with own_runs(home, observer) as runs:
        return runs.execute(backup_job.name, {})


def _ingest(home: Home, runs: Runs, source_ids: Sequence[str]) -> None:
    with closing(Workers()) as workers:
        if len(source_ids) >= _SOURCES_WORTH_WORKERS and workers.count:
            source_ids = _ingest_with(workers, home, runs, source_ids)
    for batch in _batches(source_ids, BATCH_SIZE):
        runs.run(ingest_job.name, batch_config(ingest, batch))


def _ingest_with(workers: Workers, home: Home, runs: Runs, source_ids: Sequence[str]) -> list[str]:
    """The draft graph has one writer, so workers take sources as far as `timeline` and this process loads them.

    Returns the sources that are left if a worker is killed, as it may be when memory runs short.
    """
    batches = _batches(source_ids, min(BATCH_SIZE, -(-len(source_ids) // (4 * workers.count))))
    left = set(source_ids)
    with suppress(BrokenExecutor):
        preparing = {workers.submit(_prepare, home.root, batch): batch for batch in batches}
        for prepared in as_completed(preparing):
            for stage, results in (stages := prepared.result()).items():
                runs.observer.stage_finished(stage, results)
            if ready := [result.id for result in stages.get("timeline", []) if not result.error]:
                runs.run(ingest_job.name, batch_config(ingest, ready), key=ready[0], assets=["graph"])
            left.difference_update(preparing[prepared])
    return sorted(left)


def _prepare(root: Path, source_ids: Sequence[str]) -> dict[str, Sequence[Result]]:
    with own_runs(Home(root), recorder := _Recorder()) as runs:
        runs.run(ingest_job.name, batch_config(ingest, source_ids), assets=["raw", "extracted", "timeline"])
    return recorder.stages


class _Recorder(Observer):
    def __init__(self) -> None:
        self.stages: dict[str, Sequence[Result]] = {}

    def stage_finished(self, stage: str, results: Sequence[Result]) -> None:
        self.stages[stage] = results


def _batches(ids: Sequence[str], size: int) -> list[Sequence[str]]:
    return [ids[start : start + size] for start in range(0, len(ids), size)]
