"""The assets that are partitioned by sourceId.

One step makes all four, for a batch of sources. A run for each source would cost seconds, and separate assets could not
fail one source's partition alone.
"""

from collections.abc import Callable, Iterator
from functools import partial

import dagster as dg

from docuclear.analysis.extraction.version import EXTRACTOR_VERSION
from docuclear.documents.reading.selectors import Selectors
from docuclear.documents.reading.version import reader_version
from docuclear.home.folder import Home
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.extracted import extract_sources
from docuclear.operations.pipeline.failures import SourceStage, record_outcome, recording_failure
from docuclear.operations.pipeline.graph import load_sources
from docuclear.operations.pipeline.observer import Observer
from docuclear.operations.pipeline.raw import scrape
from docuclear.operations.pipeline.timeline import record_timelines
from docuclear_dagster.asset_order import in_dependency_order
from docuclear_dagster.assets.partitions import (
    BATCH_SIZE,
    SOURCES,
    BatchConfig,
    fail_partitions_on_error,
    mark_partitions_failed,
    materialisations,
    raise_failures,
)
from docuclear_dagster.assets.steps import RELEASE, running_step
from docuclear_dagster.resources.home import HomeResource

_Work = Callable[[Home, list[str]], list[Result]]
_spec = partial(dg.AssetSpec, partitions_def=SOURCES, skippable=True, group_name="docuclear", kinds={"python"})
_SPECS = [
    _spec(
        "raw",
        description="A source's newest version: archived bytes, read into provisions.",
        code_version=reader_version(Selectors()),
    ),
    _spec(
        "extracted",
        deps=["raw"],
        description="Its obligations, definitions and references.",
        code_version=EXTRACTOR_VERSION,
    ),
    _spec(
        "timeline",
        deps=["extracted"],
        description="A row for each provision that changed.",
        code_version=reader_version(Selectors()),
        kinds={"parquet"},
    ),
    _spec(
        "graph",
        deps=["extracted", "timeline"],
        description="The graph of this version of the source.",
        code_version=RELEASE,
        kinds={"surrealdb"},
    ),
]


class SourceBatchConfig(BatchConfig):
    only_mark_failed: bool = False  # does no work, but shows the failures that the ledger already holds


def source_stages(*, check_now: bool = False) -> dict[SourceStage, _Work]:
    """Each asset's work, in the order of their dependencies."""
    work: dict[SourceStage, _Work] = {
        "extracted": extract_sources,
        "graph": load_sources,
        "raw": partial(scrape, check_now=check_now),
        "timeline": record_timelines,
    }
    return {stage: work[stage] for stage in sorted(work, key=in_dependency_order(_SPECS).index)}


@dg.multi_asset(specs=_SPECS, can_subset=True, backfill_policy=dg.BackfillPolicy.multi_run(BATCH_SIZE))
def ingest(
    context: dg.AssetExecutionContext,
    config: SourceBatchConfig,
    home: HomeResource,
    observer: dg.ResourceParam[Observer],
) -> Iterator[dg.AssetMaterialization]:
    stages = source_stages(check_now=not config.ids)  # materialising by hand checks the source now
    selected = [stage for stage in stages if dg.AssetKey(stage) in context.selected_asset_keys]
    source_ids, causes = config.keys(context), dict[str, str]()
    with running_step(context, home, observer, sees_customers=False) as opened:
        if config.only_mark_failed:
            histories = opened.ledger.read_settled().sources
            failures = {id_: row.failure for id_ in source_ids if id_ in histories and (row := histories[id_].failed)}
            causes = {source_id: failure.error for source_id, failure in failures.items()}
            for stage in selected:
                reached = {"check", *in_dependency_order(_SPECS, through=stage)}
                mark_partitions_failed(
                    context, stage, (id_ for id_, failure in failures.items() if failure.stage in reached)
                )
        else:
            for position, stage in enumerate(selected):
                with (
                    fail_partitions_on_error(context, selected[position:], [*causes, *source_ids]),
                    recording_failure(opened, stage),
                ):
                    results = stages[stage](opened, source_ids)
                record_outcome(opened, stage, None)
                yield from materialisations(stage, results)
                observer.stage_finished(stage, results)
                source_ids = [result.id for result in results if result.error is None]
                causes |= {result.id: result.error for result in results if result.error}
                mark_partitions_failed(context, stage, causes)
    raise_failures(causes)
