"""What an audience has been told, and what waits for each of its routes. One file, replaced whole."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from docuclear.base.errors import StoreError
from docuclear.base.redaction import hide_addresses, hide_tokens, shown_address
from docuclear.home.settings import AlertRoute

OUTBOX = "alerts.json"
FEED = "feed.xml"  # a customer's


class Notice(Struct, frozen=True, omit_defaults=True):
    """One section of a digest, and one entry of a feed."""

    id: str  # the flips of one spell of flapping share theirs
    at: datetime
    title: str
    summary: str
    points: tuple[str, ...] = ()  # the most important first
    point_count: int = 0  # with those that were not kept
    units: tuple[str, ...] = ()
    unit_count: int = 0
    source_id: str | None = None
    regime: str | None = None
    link: str | None = None
    is_flapping: bool = False
    withdraws: tuple[str, ...] = ()  # the ids of earlier notices

    def __post_init__(self) -> None:
        """Whoever makes one, and whenever it was stored."""
        force_setattr(self, "title", hide_addresses(self.title))
        force_setattr(self, "summary", hide_tokens(self.summary))
        force_setattr(self, "points", tuple(map(hide_tokens, self.points)))
        force_setattr(self, "units", tuple(map(hide_tokens, self.units)))
        if self.link and shown_address(self.link) != self.link:
            force_setattr(self, "link", None)

    def where(self, most: int) -> str:
        more = self.unit_count - len(shown := self.units[:most])
        return f"In: {'; '.join(shown)}{f'; and {more:,} more' if more else ''}."


class Delivery(Struct, omit_defaults=True):
    waiting: list[Notice] = []
    sent_at: datetime | None = None
    attempts: int = 0  # that have failed in a row
    failed_at: datetime | None = None
    error: str | None = None
    reached: dict[str, list[str]] = {}  # while some recipients fail, marks of what each of the others has had
    broken: list[str] = []  # the sources that this route was last told are broken
    health_sent_at: datetime | None = None

    def add(self, notice: Notice) -> None:
        """A withdrawal takes back what still waits. It is sent even so, as a message may have gone unrecorded."""
        if notice.withdraws:
            self.waiting = [each for each in self.waiting if each.id not in notice.withdraws]
        self.waiting.append(notice)


class LastRun(Struct, frozen=True):
    run: int
    at: datetime


class Outbox(Struct, omit_defaults=True):
    versions: dict[str, int] = {}  # the latest of each source that has been queued, or passed over
    deliveries: dict[str, Delivery] = {}  # by route
    unwell_since: dict[str, datetime] = {}  # the team's alone
    routes: dict[str, AlertRoute] = {}  # from here on, a customer's alone
    last_run: LastRun | None = None
    assessments_mark: str = ""
    hides_tokens: bool = False  # until then, its feeds may hold the whole addresses that the first release wrote

    def follow(self, routes: Mapping[str, AlertRoute]) -> None:
        """A new route starts with nothing waiting."""
        self.deliveries = {name: self.deliveries.get(name, Delivery()) for name in routes}

    def queue(self, notices: Iterable[Notice], routes: Mapping[str, AlertRoute]) -> None:
        for notice in notices:
            for name, route in routes.items():
                if route.takes(notice.regime):
                    self.deliveries[name].add(notice)


def read_outbox(path: Path) -> Outbox:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Outbox)
    except FileNotFoundError:
        return Outbox()
    except msgspec.DecodeError as error:
        raise StoreError(f"{path} is damaged: put back a copy, or delete it to start afresh") from error


def encoded(outbox: Outbox) -> bytes:
    return msgspec.json.encode(outbox, order="deterministic")
