"""The addresses that one fetch passes through. Each is checked before anything is sent to it."""

from copy import copy

import httpx

from docuclear.base.errors import FetchError
from docuclear.sources.fetching.answers import is_home_page
from docuclear.sources.fetching.connections import Connections
from docuclear.sources.fetching.reach import AddressGuard

_MOST_REDIRECTS = 10


class TooManyRedirectsError(FetchError):
    pass


class Trail:
    def __init__(self, start: httpx.URL, reach: AddressGuard, connections: Connections, found_on: str | None) -> None:
        self._start, self._reach, self._connections = start, reach, connections
        self._must_be_public = found_on is not None and not reach.may_link_inward(found_on, start)
        self.redirects = 0
        self.url = self._checked(start)

    @property
    def credentials(self) -> tuple[str, str] | None:
        """Those in the first address, which no other site is given."""
        is_same_site = (self.url.scheme, self.url.netloc) == (self._start.scheme, self._start.netloc)
        return (self._start.username, self._start.password) if self._start.userinfo and is_same_site else None

    @property
    def has_fallen_home(self) -> bool:
        return self.redirects > 0 and is_home_page(self.url) and not is_home_page(self._start)

    def redirect(self, target: httpx.URL) -> None:
        if self.redirects == _MOST_REDIRECTS:
            raise TooManyRedirectsError(f"the address redirects more than {_MOST_REDIRECTS} times")
        self._must_be_public = self._must_be_public or not self._reach.is_private(self.url)
        self.url = self._checked(target)
        self.redirects += 1

    def branch(self, url: httpx.URL) -> "Trail":
        """To another address on the present site, under the same rules."""
        other = copy(self)
        other.url, other.redirects = url, 0
        return other

    def _checked(self, url: httpx.URL) -> httpx.URL:
        if url.scheme not in ("http", "https") or not url.host:
            raise FetchError("it leads to an address that is not http:// or https://, which was not fetched")
        if self._must_be_public:
            self._reach.require_public(url, by_proxy=self._connections.proxy_for(url) is not None)
        # httpx logs each address, and the last one is stored.
        return url.copy_with(userinfo=b"") if url.userinfo else url
