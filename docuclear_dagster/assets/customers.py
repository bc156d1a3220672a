"""The asset with a partition for each customer. Dagster sees an opaque key and counts, and never an orgId.

So when a customer is erased, Dagster holds nothing that has to be found and deleted.
"""

from collections.abc import Iterator
from dataclasses import replace

import dagster as dg

from docuclear.customers.partition_keys import partition_keys, without_details
from docuclear.home.folder import Home
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.customers import update_customers
from docuclear.operations.pipeline.observer import Observer
from docuclear_dagster.assets.partitions import (
    BATCH_SIZE,
    CUSTOMERS,
    BatchConfig,
    fail_partitions_on_error,
    mark_partitions_failed,
    materialisations,
    raise_failures,
    update_partition_keys,
)
from docuclear_dagster.assets.steps import RELEASE, running_step
from docuclear_dagster.automation_conditions import when_behind
from docuclear_dagster.resources.home import HomeResource

# Dagster cannot resolve a partitioned parent in a run that has no key, so a batch also runs under its first key.
_SPEC = dg.AssetSpec(
    "customer_tables",
    deps=["graph_version", dg.AssetDep("timeline", partition_mapping=dg.AllPartitionMapping())],
    description="A customer's folder: its findings and gaps, the changes that reach it, and their proof."
    " `docuclear customer list --partitions` gives each customer's key.",
    partitions_def=CUSTOMERS,
    automation_condition=when_behind(),
    code_version=RELEASE,
    skippable=True,
    group_name="docuclear",
    kinds={"totaljs"},
)


@dg.multi_asset(specs=[_SPEC], backfill_policy=dg.BackfillPolicy.multi_run(BATCH_SIZE))
def customer_tables(
    context: dg.AssetExecutionContext, config: BatchConfig, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> Iterator[dg.AssetMaterialization]:
    with running_step(context, home, observer) as opened:
        keys, asked = partition_keys(opened), set(config.keys(context))
        with fail_partitions_on_error(context, ["customer_tables"], asked):
            results = update_customers(opened, [org_id for org_id, key in keys.items() if key in asked])
        observer.stage_finished("customer_tables", results)
        yield from materialisations("customer_tables", (_anonymised(result, keys) for result in results))
        causes = {keys[result.id]: without_details(result.error, keys) for result in results if result.error}
        mark_partitions_failed(context, "customer_tables", causes)
    raise_failures(causes)


def update_customer_partition_keys(instance: dg.DagsterInstance, home: Home) -> None:
    existing = list(instance.get_dynamic_partitions(str(CUSTOMERS.name)))
    update_partition_keys(instance, CUSTOMERS, existing, partition_keys(home).values())


def _anonymised(result: Result, keys: dict[str, str]) -> Result:
    texts = {name: without_details(value, keys) for name, value in result.metadata.items() if isinstance(value, str)}
    return replace(result, id=keys[result.id], metadata=result.metadata | texts)
