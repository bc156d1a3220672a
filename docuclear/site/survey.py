"""All that a site is built from, read without opening a document or a Parquet file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from docuclear.errors import StoreError
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.ledger.rows import VersionRow
from docuclear.site.folder import built_from
from docuclear.sources.status import SourceStatus, source_statuses
from docuclear.timeline.manifest import Observed, read_manifest


@dataclass(frozen=True)
class Version:
    observed: Observed
    row: VersionRow

    @property
    def mark(self) -> object:
        return self.observed, self.row.raw.document.ref


@dataclass(frozen=True)
class Followed:
    status: SourceStatus
    versions: list[Version]  # those that have reached the timeline, oldest first
    fault: str | None = None  # why its history cannot be read

    @property
    def id(self) -> str:
        return self.status.source_id

    @property
    def has_page(self) -> bool:
        """A ledger line that cannot be used has a status, and may have no valid id."""
        return self.status.url is not None

    @property
    def mark(self) -> object:
        """Leaves out what every check moves."""
        status = msgspec.structs.replace(self.status, last_checked_at=None, attempts=0, retry_at=None, status="")
        return status, [version.mark for version in self.versions], self.fault


@dataclass(frozen=True)
class Survey:
    sources: list[Followed]
    feeds: dict[Path, str]  # with the SHA-256 of each

    @property
    def state(self) -> str:
        return stamp([source.mark for source in self.sources], [(path.name, mark) for path, mark in self.feeds.items()])


def survey(home: Home) -> Survey:
    statuses = source_statuses(home)
    observed: dict[str, tuple[Observed, ...]] = {}
    faults = {}
    for source_id in (status.source_id for status in statuses if status.url):
        try:
            observed[source_id] = read_manifest(home.timeline_folder / source_id).observed
        except StoreError as error:
            faults[source_id] = str(error)
    book = home.ledger.read_settled()  # after the timelines, so that it holds every version that they do
    sources = []
    for status in statuses:
        history, seen = book.sources.get(status.source_id), observed.get(status.source_id, ())
        rows = {row.source_ref: row for row in history.in_order} if history else {}
        if lost := [each.source_ref for each in seen if each.source_ref not in rows]:
            faults[status.source_id], seen = f"the ledger lacks {lost[0]}: run `docuclear doctor`", ()
        versions = [Version(each, rows[each.source_ref]) for each in seen]
        sources.append(Followed(status, versions, faults.get(status.source_id)))
    return Survey(sources, {path: sha256(path.read_bytes()) for path in sorted(home.root.glob("feeds/[!.]*.xml"))})


def default_folder(home: Home) -> Path:
    return home.root / "report"


def state_to_report(home: Home) -> str | None:
    """Names the home's state, if the report in the home was not built from it."""
    found = survey(home)
    state, built = found.state, built_from(default_folder(home))
    return state if state != built and (found.sources or built) else None


def stamp(*marks: object) -> str:
    return sha256(msgspec.json.encode([_design(), *marks]))[:20]


@cache
def _design() -> str:
    """A release that lays pages out differently writes them all again."""
    packages = Path(__file__).parent, Path(__file__).parents[1] / "reports"
    paths = (path for package in packages for path in sorted(package.rglob("*")))
    return sha256(b"".join(path.read_bytes() for path in paths if path.suffix in (".py", ".html", ".css")))
