"""The backup."""

from dataclasses import asdict
from datetime import timedelta

import dagster as dg

from docuclear.base.redaction import shown_address
from docuclear.customers.partition_keys import partition_keys, without_details, without_ids
from docuclear.operations.pipeline.backup import take_backup
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.observer import Observer
from docuclear_dagster.assets.partitions import raise_failures
from docuclear_dagster.assets.steps import RELEASE, running_step
from docuclear_dagster.resources.backups import open_repository
from docuclear_dagster.resources.home import HomeResource

# The other assets are materialised only when something has changed, so their age says nothing.
_DAILY = dg.FreshnessPolicy.time_window(fail_window=timedelta(hours=50), warn_window=timedelta(hours=26))


@dg.asset(deps=["customer_tables"], freshness_policy=_DAILY, code_version=RELEASE, group_name="docuclear", kinds={"s3"})
def backup(
    context: dg.AssetExecutionContext, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> dg.MaterializeResult[None]:
    """A dated snapshot of the shared data and of each customer's folder, in a bucket or a folder."""
    with running_step(context, home, observer) as opened:
        keys = partition_keys(opened)
        report = take_backup(opened, open_repository)
    counts = {name: value for name, value in asdict(report).items() if name not in ("failed", "problems")}
    results = [
        Result("backup", report.snapshot, counts),
        *(Result(org_id, error=cause) for org_id, cause in report.failed.items()),
        *(Result("shared data", error=problem) for problem in report.problems),
    ]
    observer.stage_finished("backup", results)
    keys = partition_keys(opened, report.failed) | keys
    causes = {keys[org_id]: without_details(cause, keys) for org_id, cause in report.failed.items()}
    raise_failures(causes | ({"shared data": without_ids("; ".join(report.problems), keys)} if report.problems else {}))
    shown = counts | {"location": shown_address(report.location)}
    return dg.MaterializeResult(data_version=dg.DataVersion(report.snapshot), metadata=shown)
