"""The static site, in the home's `report` folder."""

import dagster as dg

from docuclear.pipeline.presence import at_work
from docuclear.site.build import build_site
from docuclear_dagster.resources.home import HomeResource


@dg.asset(
    deps=[dg.AssetDep("timeline", partition_mapping=dg.AllPartitionMapping())], group_name="docuclear", kinds={"html"}
)
def report(home: HomeResource) -> dg.MaterializeResult[None]:
    """Every change as a redline, with the sources' health, in a site that needs no server."""
    opened = home.open()
    with at_work(opened, "build_report"):
        built = build_site(opened)
    if built.problems:
        raise dg.Failure(
            f"The report was written, but {len(built.problems)} of its sources are not shown in full.",
            metadata={"problems": built.problems},
            allow_retries=False,
        )
    counts = ("sources", "amendments", "changes", "files_written", "files_removed")
    return dg.MaterializeResult(
        metadata={"path": dg.MetadataValue.path(built.path), **{name: getattr(built, name) for name in counts}}
    )
