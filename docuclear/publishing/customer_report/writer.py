"""Writing customers' reports."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from markupsafe import Markup

from docuclear.base.files import write_atomically
from docuclear.base.totaljs.schema import Row
from docuclear.customers.findings import latest_assessment
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.law_snapshot import LawSnapshot
from docuclear.customers.layout import REPORT
from docuclear.customers.report_stamp import unwatched_mark
from docuclear.home.folder import Home
from docuclear.law.graph.versions import GraphVersions
from docuclear.publishing.customer_report.contents import contents_of
from docuclear.publishing.templating import base_css, environment


class Reporter:
    """For a batch of customers, who share their law and most of their changes."""

    def __init__(self, home: Home) -> None:
        versions, jinja = GraphVersions(home.graph_folder), environment(__package__)
        self.law_of: Callable[[int], LawSnapshot] = cache(
            lambda version_id: LawSnapshot(home, versions.get(version_id))
        )
        self._page, self._wording = jinja.get_template("report.html"), jinja.get_template("wording.html")
        self._wordings: dict[str, Markup] = {}
        self._css = base_css()
        self.unwatched = home.ledger.read_settled().unwatched

    def report(self, folder: CustomerFolder) -> bytes | None:
        """Of the latest run, if there has been one. The same home gives the same bytes."""
        if (assessment := latest_assessment(folder)) is None:
            return None
        contents = contents_of(folder, self.law_of(assessment.graph_version_id))
        return self._page.render(
            contents._asdict(),
            unwatched=self.unwatched,
            unwatched_sources=[member for member in contents.sources if member.source.id in self.unwatched],
            source_ids=" ".join(member.source.id for member in contents.sources),
            unwatched_mark=unwatched_mark((member.source.id for member in contents.sources), self.unwatched),
            base_css=self._css,
            wording_of=self._wording_of,
        ).encode()

    def write(self, folder: CustomerFolder) -> Path | None:
        """The caller holds the customers' lock, so that this cannot bring back a folder that was erased."""
        if (report := self.report(folder)) is None:
            return None
        write_atomically(folder.path / REPORT, report)
        return folder.path / REPORT

    def _wording_of(self, change: Row) -> Markup:
        if change["id"] not in self._wordings:
            self._wordings[change["id"]] = Markup(self._wording.render(change=change))
        return self._wordings[change["id"]]
