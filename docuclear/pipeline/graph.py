"""The `graph` stage: `extracted` to `ingested`."""

from collections.abc import Sequence

from msgspec.structs import replace

from docuclear.clock import now
from docuclear.graph.holding import held_draft
from docuclear.graph.versions import GraphVersions, Member
from docuclear.home import Home
from docuclear.judging.rulings import Judge
from docuclear.ledger.history import History
from docuclear.ledger.rows import Ingested, VersionRow
from docuclear.pipeline.batch import Result, require, run_stage
from docuclear.pipeline.timeline import catch_up


def load_sources(home: Home, source_ids: Sequence[str]) -> list[Result]:
    """Loads each source into the draft, unless the current graph holds exactly this extraction already."""
    versions, judge = GraphVersions(home.graph_folder), Judge(home)
    # Held until the ledger has the rows, so that no promotion falls between the load and its record.
    with held_draft(home) as draft:
        current = versions.current()
        sealed = set(current.members) if current else set()

        def load(history: History, row: VersionRow) -> tuple[VersionRow, Result]:
            require(row.extracted, "extracted")
            catch_up(home, history, judge)  # a row is never `ingested` before its timeline is committed
            member, ingested = Member.of(row), row.graph
            if not (ingested and member in sealed):
                counts = draft.load(member)
                ingested = ingested or Ingested(counts.nodes, counts.edges, draft.version_id, now())
            metadata = {
                "title": row.raw.title,
                "nodes_created": ingested.nodes_created,
                "edges_created": ingested.edges_created,
                "graph_version_id": ingested.graph_version_id,
            }
            return replace(row, status="ingested", graph=ingested), Result(row.source.id, member.extraction, metadata)

        return run_stage(home, "graph", source_ids, load)
