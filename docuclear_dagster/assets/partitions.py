"""Partitions, and how a run takes a batch of them.

Dagster has no run over an arbitrary set of keys, and a run for each key costs seconds. So a sensor or `sync` puts the
keys in the run's config, and the asset reports on each.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import dagster as dg
from dagster._core.events import AssetMaterializationPlannedData
from sqlalchemy.exc import IntegrityError

from docuclear.base.redaction import hide_addresses
from docuclear.operations.pipeline.batch import Result
from docuclear_dagster.assets.steps import failure

SOURCES = dg.DynamicPartitionsDefinition(name="sourceId")
CUSTOMERS = dg.DynamicPartitionsDefinition(name="orgId")  # whose keys are opaque: see `customers.partition_keys`
BATCH_SIZE = 250
_FAILURES_SHOWN = 10
_ADDED_AT_A_TIME = 1000  # each is a variable of one query


class BatchConfig(dg.Config):
    ids: list[str] = []  # noqa: RUF012 (pydantic copies it)

    def keys(self, context: dg.AssetExecutionContext) -> list[str]:
        return self.ids or list(context.partition_keys)


def add_partitions(instance: dg.DagsterInstance, partitions: dg.DynamicPartitionsDefinition, keys: list[str]) -> None:
    """Keys that are there already are left as they are."""
    for start in range(0, len(keys), _ADDED_AT_A_TIME):
        while True:
            with suppress(IntegrityError):  # Dagster looks and then inserts, and another process may come between
                instance.add_dynamic_partitions(str(partitions.name), sorted(set(keys[start:][:_ADDED_AT_A_TIME])))
                break


def update_partition_keys(
    instance: dg.DagsterInstance,
    partitions: dg.DynamicPartitionsDefinition,
    existing: list[str],
    wanted: Collection[str],
) -> None:
    """`existing` is read before `wanted` is worked out, so that a key that was added meanwhile stays."""
    add_partitions(instance, partitions, sorted(set(wanted).difference(existing)))
    for key in set(existing).difference(wanted):
        instance.delete_dynamic_partition(str(partitions.name), key)


def batch_config(asset: dg.AssetsDefinition, ids: Sequence[str], **more: object) -> dict[str, object]:
    return {"ops": {asset.op.name: {"config": {"ids": list(ids), **more}}}}


def materialisations(asset: str, results: Iterable[Result]) -> Iterator[dg.AssetMaterialization]:
    for result in results:
        if result.error is None:
            metadata = {name: value for name, value in result.metadata.items() if value is not None}
            tags = {"dagster/data_version": result.data_version}
            yield dg.AssetMaterialization(asset, partition=result.id, metadata=metadata, tags=tags)


def mark_partitions_failed(context: dg.AssetExecutionContext, asset: str, keys: Iterable[str]) -> None:
    """A partition shows as failed when a failed run planned it, and did not materialise it.

    Dagster plans only the run's own key or range, and has no call to fail a partition. So the step plans the others.
    """
    for key in keys:
        planned = AssetMaterializationPlannedData(dg.AssetKey(asset), partition=key)
        event = dg.DagsterEvent.build_asset_materialization_planned_event(
            context.job_name, context.op_def.name, planned
        )
        context.instance.report_dagster_event(event, context.run.run_id)


@contextmanager
def fail_partitions_on_error(
    context: dg.AssetExecutionContext, assets: Sequence[str], keys: Collection[str]
) -> Iterator[None]:
    """An error that leaves the block has failed the whole batch."""
    try:
        yield
    except Exception:
        for asset in assets:
            mark_partitions_failed(context, asset, keys)
        raise


def raise_failures(causes: Mapping[str, str]) -> None:
    if failed := [f"{key}: {cause}" for key, cause in causes.items()]:
        shown = "\n".join(failed[:_FAILURES_SHOWN])
        raise failure(f"{len(failed)} failed. {shown}", {"causes": [hide_addresses(line) for line in failed]})
