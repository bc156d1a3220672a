"""The static report of every change."""

from pathlib import Path

from docuclear.home.folder import Home
from docuclear.operations.pipeline.report import write_report
from docuclear.publishing.site.build import BuiltSite


def build_report(home: Home, out: Path | None = None, *, actor: str) -> BuiltSite:
    """Writes the site to `out`, or else to report/ in the home. `problems` names the sources not shown in full."""
    return write_report(home.acting_as(actor), out)
