"""A customer's alerts. Its feed, routes and deliveries are kept in its folder, and made from its files alone."""

from collections.abc import Mapping
from datetime import datetime
from itertools import count

import msgspec

from docuclear.base.errors import InputError
from docuclear.base.hashing import sha256
from docuclear.base.totaljs.lines import last_line
from docuclear.customers.folder import CustomerFolder
from docuclear.customers.layout import ASSESSMENTS, existing_folder, folder_of
from docuclear.customers.records import Assessment
from docuclear.customers.store import open_store
from docuclear.home.folder import Home
from docuclear.home.ledger.table import LedgerSnapshot
from docuclear.home.settings import AlertRoute
from docuclear.publishing.alerts.addresses import check_address
from docuclear.publishing.alerts.amendments import stable_id
from docuclear.publishing.alerts.audience import Audience, Digest
from docuclear.publishing.alerts.feeds import read_entries, write_feed
from docuclear.publishing.alerts.outbox import FEED, OUTBOX, LastRun
from docuclear.publishing.alerts.runs import RunNotice, notices_of


class Customer(Audience):
    org_id: str

    def __init__(self, home: Home, org_id: str) -> None:
        self.org_id, self._folder = org_id, folder_of(home, org_id)
        self.feed = self._folder / FEED
        super().__init__(home, self._folder / OUTBOX)

    @property
    def routes(self) -> Mapping[str, AlertRoute]:
        return self.outbox.routes

    @property
    def is_behind(self) -> bool:
        """From one line, with no lock. Damage is left to the customer's next run, which says what it is."""
        try:
            return self._mark() != self.outbox.assessments_mark or not (self.feed.exists() and self.outbox.hides_tokens)
        except (OSError, ValueError):
            return False

    @property
    def has_news(self) -> bool:
        return self.is_behind

    def collect(self, snapshot: LedgerSnapshot, folder: CustomerFolder) -> None:
        """The caller holds the store open, so that the folder cannot be erased meanwhile."""
        runs, last = msgspec.convert(folder.records(ASSESSMENTS), list[Assessment]), self.outbox.last_run
        # A folder that was restored gives its run numbers out again.
        first = next((i for i, run in enumerate(runs) if not last or run.run > last.run or run.at > last.at), len(runs))
        kept = read_entries(self.feed)
        found = list(notices_of(self.home, snapshot, folder, runs, 0 if kept is None else first))
        fresh = {run.run for run in runs[first:]}
        news = [told for told in found if told.run in fresh and not self._is_noted(told)]
        entries = [told.notice for told in (found if kept is None else news)]
        if entries or kept is None or not self.outbox.hides_tokens:
            write_feed(self.feed, stable_id(self.home, self.org_id), f"{self.org_id}: changes", kept or [], entries)
        self.outbox.queue((told.notice for told in news if not told.is_past), self.routes)
        for told in news:
            if source_id := told.notice.source_id:
                self.outbox.versions[source_id] = max(told.version, self.outbox.versions.get(source_id, 0))
        self.outbox.last_run = LastRun(runs[-1].run, runs[-1].at) if runs else None
        self.outbox.assessments_mark, self.outbox.hides_tokens = self._mark(), True
        super().save()

    def digest(self, route: str, at: datetime) -> Digest:
        """What the customer must act on comes first."""
        return Digest(sorted(super().digest(route, at).notices, key=lambda notice: notice.source_id is not None))

    def save(self) -> None:
        with self.home.lock("customers"):
            if self.path.exists():  # or it has been erased, and must not come back
                super().save()

    def _is_noted(self, told: RunNotice) -> bool:
        source_id = told.notice.source_id
        return source_id is not None and not told.is_late and told.version <= self.outbox.versions.get(source_id, 0)

    def _mark(self) -> str:
        return sha256(last_line(self._folder / ASSESSMENTS).encode())[:16]


def add_route(home: Home, org_id: str, url: str, name: str | None = None) -> str:
    """Returns its name. A route that has that name already takes the new address, and keeps what waits for it."""
    existing_folder(home, org_id)
    with home.lock("alerts"):
        customer, route = Customer(home, org_id), AlertRoute(url.strip())
        same = (known for known, other in customer.routes.items() if other == route)
        unused = (free for number in count(1) if (free := f"route-{number}") not in customer.routes)
        name = name or next(same, None) or next(unused)
        route.check(name)
        check_address(route.url)
        snapshot = home.ledger.read_settled()
        with open_store(home) as store:
            customer.collect(snapshot, store.open(org_id))  # first, so that the route gets none of the past
        customer.outbox.routes[name] = route
        customer.outbox.follow(customer.routes)
        customer.save()
    return name


def remove_route(home: Home, org_id: str, name: str) -> None:
    existing_folder(home, org_id)
    with home.lock("alerts"):
        customer = Customer(home, org_id)
        if name not in customer.routes:
            raise InputError(f"{org_id} has no route of that name: `docuclear customer alerts {org_id}` lists them")
        del customer.outbox.routes[name]
        customer.outbox.follow(customer.routes)
        customer.save()
