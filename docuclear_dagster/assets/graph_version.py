"""Promotion."""

import dagster as dg

from docuclear.operations.pipeline.observer import Observer
from docuclear.operations.pipeline.promotion import promote_graph
from docuclear_dagster.assets.steps import RELEASE, failure, running_step
from docuclear_dagster.automation_conditions import when_behind
from docuclear_dagster.resources.home import HomeResource


@dg.asset(
    deps=["graph"],
    automation_condition=when_behind(),
    code_version=RELEASE,
    group_name="docuclear",
    kinds={"surrealdb"},
)
def graph_version(
    context: dg.AssetExecutionContext, home: HomeResource, observer: dg.ResourceParam[Observer]
) -> dg.MaterializeResult[None]:
    """Each source's newest graph, with the links between them and the rules, checked, sealed and made current."""
    with running_step(context, home, observer, sees_customers=False) as opened:
        version = promote_graph(opened)
    if version is None:
        return dg.MaterializeResult(metadata={"sources": 0})  # nothing to make a graph of is no fault
    observer.stage_finished("graph_version", [])
    metadata: dict[str, int | str] = {
        "graph_version_id": version.id,
        "sealed_at": version.sealed_at.isoformat(),
        "sources": len(version.members),
        "nodes": version.counts.nodes,
        "edges": version.counts.edges,
        "references_within_sources": version.references.within_sources,
        "references_between_sources": version.references.between_sources,
        "references_unresolved": version.references.unresolved,
        "rules": version.rules.count,
    }
    if problems := version.rules.problems:
        cause = f"Graph version {version.id} is current, but its rules are not as written. {' '.join(problems)}"
        raise failure(cause, metadata)
    return dg.MaterializeResult(data_version=dg.DataVersion(str(version.id)), metadata=metadata)
