"""DocuClear's Python API. The names in `__all__` are public; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from docuclear.errors import DocuClearError

if TYPE_CHECKING:
    from docuclear.extraction.obligations import find_obligations
    from docuclear.graph.reader import Graph
    from docuclear.reports.html_redline import Redline
    from docuclear.tables.table import Table
    from docuclear.timeline.reader import Timeline

__all__ = ["DocuClearError", "Graph", "Redline", "Table", "Timeline", "find_obligations"]

# Loaded on first use: polars, DuckDB and SurrealDB take longer to import than an idle `sync` takes to run.
_MODULES = {
    "Graph": "graph.reader",
    "Redline": "reports.html_redline",
    "Table": "tables.table",
    "Timeline": "timeline.reader",
    "find_obligations": "extraction.obligations",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'docuclear' has no attribute {name!r}")
    return getattr(import_module(f"docuclear.{_MODULES[name]}"), name)
