"""The guard against server-side request forgery: what a public host links or redirects to must itself be public."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address

import httpx

from docuclear.base.errors import FetchError
from docuclear.base.hosts import Address, is_public, literal_address

Resolver = Callable[[str], Sequence[str]]  # from a name to its addresses; raises OSError where it has none


def system_resolver(name: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)))


class AddressGuard:
    """A name is resolved only once, so that the address that is checked is the one that is connected to."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._known: dict[str, list[Address]] = {}

    def addresses(self, url: httpx.URL) -> list[Address]:
        """Raises OSError where the name cannot be resolved."""
        name = url.raw_host.decode()
        if name not in self._known:
            literal = literal_address(name)
            self._known.setdefault(name, [literal] if literal else list(map(ip_address, self._resolver(name))))
        return self._known[name]

    def is_private(self, url: httpx.URL) -> bool:
        """A name that cannot be resolved here counts as public."""
        addresses = self._any_addresses(url)
        return bool(addresses) and not any(map(is_public, addresses))

    def may_link_to_private(self, page: str, link: httpx.URL) -> bool:
        """Whether a link that was found on this page may be private."""
        if "://" not in page or page.lower().startswith("file://"):
            return True
        url = httpx.URL(page)
        # The name may have been public when the link was found, so it is trusted only for its own site.
        is_trusted = literal_address(url.host) is not None or url.netloc == link.netloc
        return is_trusted and self.is_private(url)

    def require_public(self, url: httpx.URL, *, by_proxy: bool) -> None:
        # Behind a proxy, it is common that only the proxy can resolve outside names.
        if not all(map(is_public, self._any_addresses(url) if by_proxy else self.addresses(url))):
            raise FetchError(
                f"A public page leads to {url.host}, which is a private address, so it was not fetched."
                " If that is right, add that address as a source."
            )

    def _any_addresses(self, url: httpx.URL) -> list[Address]:
        with suppress(OSError):
            return self.addresses(url)
        return []
