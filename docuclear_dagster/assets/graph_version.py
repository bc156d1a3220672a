"""Promotion."""

import dagster as dg

from docuclear.graph.promotion import promote
from docuclear.pipeline.presence import at_work
from docuclear_dagster.resources.home import HomeResource


@dg.asset(deps=["graph"], group_name="docuclear", kinds={"surrealdb"})
def graph_version(home: HomeResource) -> dg.MaterializeResult[None]:
    """The draft, completed with every source and the rules, checked, sealed and made current."""
    opened = home.open()
    with at_work(opened, "promote_graph"):
        version = promote(opened)
    if version is None:
        raise dg.Failure("no source has been loaded yet: materialise `graph` first", allow_retries=False)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(str(version.id)),
        metadata={
            "graph_version_id": version.id,
            "sealed_at": version.sealed_at.isoformat(),
            "sources": len(version.members),
            "nodes": version.counts.nodes,
            "edges": version.counts.edges,
            "references_within_sources": version.references.within_sources,
            "references_between_sources": version.references.between_sources,
            "references_unresolved": version.references.unresolved,
            "rules": version.rules.count,
            "rule_problems": " ".join(version.rules.problems) or "none",
        },
    )
