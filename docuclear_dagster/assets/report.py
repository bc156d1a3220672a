"""The static site, in the home's `report` folder."""

import dagster as dg

from docuclear.base.redaction import hide_addresses
from docuclear.operations.pipeline.batch import Result
from docuclear.operations.pipeline.observer import Observer
from docuclear.operations.pipeline.report import update_report
from docuclear_dagster.assets.steps import RELEASE, failure, running_step
from docuclear_dagster.automation_conditions import when_behind
from docuclear_dagster.resources.home import HomeResource


# It copies the feeds, and its front page tells the health of every other stage.
@dg.asset(
    deps=["timeline", "alerts"],
    automation_condition=when_behind(),
    code_version=RELEASE,
    group_name="docuclear",
    kinds={"html"},
)
def report(
    context: dg.AssetExecutionContext, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> dg.MaterializeResult[None]:
    """Every change as a redline, with the sources' health, in a site that needs no server."""
    is_by_hand = context.run.remote_job_origin is not None and "dagster/sensor_name" not in context.run.tags
    with running_step(context, home, observer) as opened:
        built = update_report(opened, thorough=is_by_hand)
    observer.stage_finished("report", [Result("report", error=f"{id_}: {why}") for id_, why in built.problems.items()])
    if built.problems:
        raise failure(
            f"The report was written, but {len(built.problems)} of its sources are not shown in full.",
            metadata={"problems": {id_: hide_addresses(why) for id_, why in built.problems.items()}},
        )
    counts = ("sources", "amendments", "changes", "files_written", "files_removed")
    return dg.MaterializeResult(
        metadata={"path": "report/index.html", **{name: getattr(built, name) for name in counts}}
    )
