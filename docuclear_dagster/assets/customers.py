"""The asset that is partitioned by orgId. Dagster sees ids and counts, and nothing else of a customer."""

from collections.abc import Iterator

import dagster as dg

from docuclear.pipeline.customers import update_customers
from docuclear.pipeline.presence import at_work
from docuclear_dagster.assets.partitions import BATCH_SIZE, CUSTOMERS, Batch, materialisations, raise_failures
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.resources.observer import Observer

# Dagster cannot resolve a partitioned parent in a run that has no key, so a batch also runs under its first id.
_SPEC = dg.AssetSpec(
    "customer_tables",
    deps=["graph_version", dg.AssetDep("timeline", partition_mapping=dg.AllPartitionMapping())],
    description="A customer's folder: its findings and gaps, the changes that reach it, and their proof.",
    partitions_def=CUSTOMERS,
    skippable=True,
    group_name="docuclear",
    kinds={"totaljs"},
)


@dg.multi_asset(specs=[_SPEC], backfill_policy=dg.BackfillPolicy.multi_run(BATCH_SIZE))
def customer_tables(
    context: dg.AssetExecutionContext, config: Batch, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> Iterator[dg.AssetMaterialization]:
    opened = home.open()
    with at_work(opened, "update_customers"):
        results = update_customers(opened, config.keys(context))
    yield from materialisations("customer_tables", results)
    observer.stage_finished("customer_tables", results)
    raise_failures(results)
