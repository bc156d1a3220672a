"""All that a site is built from, read without opening a document or a Parquet file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

import msgspec

from docuclear.base.errors import StoreError
from docuclear.base.hashing import sha256
from docuclear.home.folder import Home
from docuclear.home.ledger.history import History
from docuclear.home.ledger.rows import VersionRow
from docuclear.law.timeline.manifest import Observed, read_manifest
from docuclear.publishing.privacy import public_status, public_text
from docuclear.publishing.site.folder import built_from
from docuclear.sources.status import SourceStatus, Statuses


class Delay(msgspec.Struct, frozen=True):
    """A stage that is behind or has failed. It names no customer."""

    stage: str
    is_failed: bool
    cause: str
    since: datetime | None


@dataclass(frozen=True)
class SiteVersion:
    observed: Observed
    row: VersionRow

    @property
    def mark(self) -> object:
        return self.observed, self.row.raw.document.ref


@dataclass(frozen=True)
class SiteSource:
    status: SourceStatus  # as it may be published
    versions: list[SiteVersion]  # those that have reached the timeline, oldest first
    fault: str | None = None  # why its history cannot be read

    @property
    def id(self) -> str:
        return self.status.source_id

    @property
    def mark(self) -> object:
        """Leaves out what every check moves."""
        status = msgspec.structs.replace(self.status, last_checked_at=None, attempts=0, retry_at=None, status="")
        return status, [version.mark for version in self.versions], self.fault


@dataclass(frozen=True)
class Survey:
    statuses: Statuses
    keys: dict[str, str]  # for each source, a digest that moves when any of its pages would
    feeds: dict[Path, str]  # with the SHA-256 of each
    delays: Sequence[Delay]

    @property
    def state(self) -> str:
        return _feeds_state(self.feeds) + stamp(self.keys, self.delays)


def survey(home: Home, delays: Sequence[Delay] = ()) -> Survey:
    statuses, encode, keys = Statuses(home), msgspec.json.Encoder().encode, {}
    # The keys are published, and the home's id keeps an address's token from being guessed from one.
    salt = stamp(home.workspace_id).encode()
    for source_id in statuses.health:
        history = statuses.histories.get(source_id)
        keys[source_id] = sha256(salt + encode((statuses.mark(source_id), history and _progress(home, history))))[:16]
    return Survey(statuses, keys, _feeds(home), delays)


def followed(home: Home, statuses: Iterable[SourceStatus]) -> list[SiteSource]:
    """With their timelines' versions, which cost a file each to read."""
    found = [(status, *_observed(home, status.source_id)) for status in statuses]
    snapshot = home.ledger.read_settled()  # after the timelines, so that it holds every version that they do
    sources = []
    for status, seen, fault in found:
        history = snapshot.sources.get(status.source_id)
        rows = {row.source_ref: row for row in history.in_order} if history else {}
        if lost := [each.source_ref for each in seen if each.source_ref not in rows]:
            fault, seen = f"the ledger lacks {lost[0]}: run `docuclear doctor`", ()
        versions = [SiteVersion(each, rows[each.source_ref]) for each in seen]
        sources.append(SiteSource(public_status(home, status), versions, fault and public_text(home, fault)))
    return sources


def default_folder(home: Home) -> Path:
    return home.root / "report"


def state_to_report(home: Home, delays: Sequence[Delay] = ()) -> str | None:
    """Names the home's state, if the report in the home was not built from it."""
    found = survey(home, delays)
    state, built = found.state, built_from(default_folder(home))
    return state if state != built and (found.keys or delays or built) else None


def is_outdated(home: Home, delays: Callable[[], Sequence[Delay]]) -> bool:
    """An amendment moves a feed, and then nothing else need be looked at."""
    built = built_from(default_folder(home))
    if built and not built.startswith(_feeds_state(_feeds(home))):
        return True
    return state_to_report(home, delays()) is not None


def stamp(*marks: object) -> str:
    return sha256(msgspec.json.encode([_design(), *marks]))[:20]


def _progress(home: Home, history: History) -> object:
    """A row is `ingested` only once its timeline is committed, so for most sources the ledger says all."""
    rows = [
        (number, row.status, row.raw.document.ref, row.raw.title, row.extracted and row.extracted.ref)
        for number, row in sorted(history.versions.items())
    ]
    is_settled = not rows or (rows[0][0] >= 1 and rows[-1][1] == "ingested")
    return rows if is_settled else (rows, _observed(home, history.source.id))


def _observed(home: Home, source_id: str) -> tuple[tuple[Observed, ...], str | None]:
    try:
        return read_manifest(home.timeline_folder / source_id).in_force, None
    except StoreError as error:
        return (), str(error)


def _feeds(home: Home) -> dict[Path, str]:
    return {path: sha256(path.read_bytes()) for path in sorted(home.root.glob("feeds/[!.]*.xml"))}


def _feeds_state(feeds: dict[Path, str]) -> str:
    return stamp([(path.name, mark) for path, mark in feeds.items()])


@cache
def _design() -> str:
    """A release that lays pages out differently writes them all again."""
    site, root = Path(__file__).parent, Path(__file__).parents[2]
    shared = ["publishing/templating.py", "publishing/base.css", "analysis/redline.py", "documents/reading_order.py"]
    shared += ["base/phrases.py", "base/redaction.py", "base/url_tokens.py"]
    paths = [*sorted(site.rglob("*")), *(root / name for name in shared)]
    return sha256(b"".join(path.read_bytes() for path in paths if path.suffix in (".py", ".html", ".css")))
