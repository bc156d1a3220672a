"""The assets that are partitioned by sourceId. One step makes all four, so that one source can fail alone."""

from collections.abc import Callable, Iterator
from functools import partial

import dagster as dg

from docuclear.home import Home
from docuclear.pipeline.batch import Result
from docuclear.pipeline.extracted import extract_sources
from docuclear.pipeline.graph import load_sources
from docuclear.pipeline.presence import at_work
from docuclear.pipeline.raw import scrape
from docuclear.pipeline.timeline import record_timelines
from docuclear_dagster.assets.partitions import BATCH_SIZE, SOURCES, Batch, materialisations, raise_failures
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.resources.observer import Observer

_spec = partial(dg.AssetSpec, partitions_def=SOURCES, skippable=True, group_name="docuclear")
_SPECS = [
    _spec("raw", description="A source's newest version: archived bytes, read into provisions.", kinds={"python"}),
    _spec("extracted", deps=["raw"], description="Its obligations, definitions and references.", kinds={"python"}),
    _spec("timeline", deps=["extracted"], description="A row for each provision that changed.", kinds={"parquet"}),
    _spec("graph", deps=["extracted"], description="The source, loaded into the draft graph.", kinds={"surrealdb"}),
]


@dg.multi_asset(specs=_SPECS, can_subset=True, backfill_policy=dg.BackfillPolicy.multi_run(BATCH_SIZE))
def ingest(
    context: dg.AssetExecutionContext, config: Batch, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> Iterator[dg.AssetMaterialization]:
    stages: dict[str, Callable[[Home, list[str]], list[Result]]] = {
        "raw": partial(scrape, check_now=not config.ids),  # materialising by hand checks the source now
        "extracted": extract_sources,
        "timeline": record_timelines,
        "graph": load_sources,
    }
    opened, source_ids = home.open(), config.keys(context)
    all_results: list[Result] = []
    with at_work(opened, "ingest_sources"):
        for stage, run in stages.items():
            if dg.AssetKey(stage) in context.selected_asset_keys:
                results = run(opened, source_ids)
                yield from materialisations(stage, results)
                observer.stage_finished(stage, results)
                source_ids = [result.id for result in results if result.error is None]
                all_results += results
    raise_failures(all_results)
