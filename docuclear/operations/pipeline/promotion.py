"""The `graph_version` stage."""

from docuclear.home.folder import Home
from docuclear.law.graph.promotion import promote
from docuclear.law.graph.versions import GraphVersion
from docuclear.operations.pipeline.failures import record_outcome, recording_failure


def promote_graph(home: Home) -> GraphVersion | None:
    """None while there is nothing to make a graph of. A faulty pack does not stop it: see `rules.problems`."""
    with recording_failure(home, "graph_version"):
        version = promote(home)
    record_outcome(home, "graph_version", None)
    return version
