"""Tracing a source's versions back to the bytes that its publisher served."""

from pathlib import Path

from docuclear.home.folder import Home
from docuclear.operations.provenance.chain import chain_of
from docuclear.operations.provenance.export import export_ledger
from docuclear.operations.provenance.records import Chain, DecisionRecord, TimelineRecord, VersionRecord

__all__ = ["Chain", "DecisionRecord", "TimelineRecord", "VersionRecord", "export_provenance", "get_provenance"]


def get_provenance(home: Home, source_id: str) -> Chain:
    """Each version from its bytes to the graph, and the decisions about it. `problems` lists what fails its hash."""
    return chain_of(home, source_id)


def export_provenance(home: Home, out: Path, source_id: str | None = None) -> int:
    """Saves the ledger's rows of one source, or of all, as a .table with their text inline. It counts the rows."""
    return export_ledger(home, source_id, out)
