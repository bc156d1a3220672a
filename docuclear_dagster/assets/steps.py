"""What every asset does around its work."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dagster as dg

from docuclear.base.errors import describe_error
from docuclear.base.redaction import hide_addresses
from docuclear.customers.partition_keys import partition_keys, without_ids
from docuclear.home.folder import Home
from docuclear.operations.pipeline.active_processes import any_process_active, mark_active
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.failures import redacted_cause
from docuclear.operations.pipeline.observer import Observer
from docuclear_dagster.instance_claim import claim
from docuclear_dagster.resources.home import HomeResource

STEP_TAG = "docuclear/step"  # on the runs of a step's own job, which list no assets
RELEASE = version("docuclear")  # the code version of a stage that has none of its own


def failure(cause: str, metadata: Mapping[str, Any] | None = None) -> dg.Failure:
    """A failure that Dagster does not retry, because the sensors do."""
    return dg.Failure(hide_addresses(cause), metadata, allow_retries=False)


def instance_mismatch(instance: dg.DagsterInstance, home: Home) -> str | None:
    """Why the instance may not serve this home. Only Dagster processes that were started by hand can differ."""
    if instance.is_ephemeral or claim(home, Path(instance.root_directory)):
        return None
    return "This instance serves another home. Give each home its own DAGSTER_HOME."


def is_step_running(home: Home, step: str) -> bool:
    return any_process_active(home, f"steps/{step}")


@contextmanager
def running_step(
    context: dg.AssetExecutionContext, home: HomeResource, observer: Observer, *, sees_customers: bool = True
) -> Iterator[Home]:
    """Holds a lock, by which sensors know that the step is alive, and keeps orgIds out of its errors."""
    opened, stage = home.open(), context.op_def.name
    if refusal := instance_mismatch(context.instance, opened):
        raise failure(refusal)
    try:
        with mark_active(opened, f"steps/{stage}"):
            yield opened
    except dg.Failure:
        raise
    except Exception as error:
        observer.stage_finished(stage, [Result(stage, error=describe_error(error))])
        cause = without_ids(redacted_cause(error), partition_keys(opened)) if sees_customers else describe_error(error)
        raise failure(cause) from None
