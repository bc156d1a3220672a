"""Partitions, and how a run takes a batch of them.

Dagster has no run over an arbitrary set of keys, and a run for each key costs seconds. So a sensor or `sync` puts the
keys in the run's config, and the asset reports a materialisation for each.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import dagster as dg
from sqlalchemy.exc import IntegrityError

from docuclear.pipeline.batch import Result

SOURCES = dg.DynamicPartitionsDefinition(name="sourceId")
CUSTOMERS = dg.DynamicPartitionsDefinition(name="orgId")
BATCH_SIZE = 250
_FAILURES_SHOWN = 10


class Batch(dg.Config):
    ids: list[str] = []  # noqa: RUF012 (pydantic copies it)

    def keys(self, context: dg.AssetExecutionContext) -> list[str]:
        return self.ids or list(context.partition_keys)


def add_partitions(instance: dg.DagsterInstance, partitions: dg.DynamicPartitionsDefinition, keys: list[str]) -> None:
    name = str(partitions.name)
    while missing := sorted(set(keys) - set(instance.get_dynamic_partitions(name))):
        with suppress(IntegrityError):  # Dagster looks and then inserts, and another process may come between
            return instance.add_dynamic_partitions(name, missing)
    return None


def batch_config(asset: dg.AssetsDefinition, ids: Sequence[str]) -> dict[str, object]:
    return {"ops": {asset.op.name: {"config": {"ids": list(ids)}}}}


def materialisations(asset: str, results: Sequence[Result]) -> Iterator[dg.AssetMaterialization]:
    for result in results:
        if result.error is None:
            metadata = {name: value for name, value in result.metadata.items() if value is not None}
            tags = {"dagster/data_version": result.data_version}
            yield dg.AssetMaterialization(asset, partition=result.id, metadata=metadata, tags=tags)


def raise_failures(results: Sequence[Result]) -> None:
    """A partition turns red when its run fails without having materialised it."""
    if failed := [f"{result.id}: {result.error}" for result in results if result.error]:
        raise dg.Failure(f"{len(failed)} failed. " + "\n".join(failed[:_FAILURES_SHOWN]), allow_retries=False)
