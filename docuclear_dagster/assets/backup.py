"""The backup."""

from dataclasses import asdict

import dagster as dg

from docuclear.backups.addresses import address_of
from docuclear.backups.backup import back_up
from docuclear.customers.layout import customer_ids
from docuclear.errors import DocuClearError
from docuclear.home import Home
from docuclear.pipeline.batch import Result
from docuclear.pipeline.presence import at_work
from docuclear_dagster.assets.partitions import CUSTOMERS, raise_failures
from docuclear_dagster.resources.backups import open_repository
from docuclear_dagster.resources.home import HomeResource
from docuclear_dagster.resources.observer import Observer


@dg.asset(deps=["customer_tables"], group_name="docuclear", kinds={"s3"})
def backup(
    context: dg.AssetExecutionContext, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> dg.MaterializeResult[None]:
    """A dated snapshot of the shared data and of each customer's folder, in a bucket or a folder."""
    opened = home.open()
    _drop_stale_partitions(context.instance, opened)
    try:
        with at_work(opened, "back_up"):
            report = back_up(opened, open_repository(opened, address_of(opened)))
    except DocuClearError as error:
        observer.stage_finished("backup", [Result("backup", error=str(error))])
        raise dg.Failure(str(error), allow_retries=False) from None
    counts = {name: value for name, value in asdict(report).items() if name not in ("failed", "problems")}
    results = [
        Result("backup", report.snapshot, counts),
        *(Result(org_id, error=cause) for org_id, cause in report.failed.items()),
        *(Result("shared data", error=problem) for problem in report.problems),
    ]
    observer.stage_finished("backup", results)
    raise_failures(results)
    return dg.MaterializeResult(data_version=dg.DataVersion(report.snapshot), metadata=counts)


def _drop_stale_partitions(instance: dg.DagsterInstance, home: Home) -> None:
    """Those of folders that were removed by hand. The keys are read first, so that a new customer keeps its own."""
    name = str(CUSTOMERS.name)
    for org_id in set(instance.get_dynamic_partitions(name)) - set(customer_ids(home)):
        instance.delete_dynamic_partition(name, org_id)
