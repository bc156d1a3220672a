"""What one page of a listing holds, whatever its markup."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit


class ListingEntry(NamedTuple):
    url: str
    title: str = ""
    is_listing: bool = False  # one of the sitemaps that an index names
    updated: str = ""  # as the feed writes it


@dataclass(frozen=True)
class ListingPage:
    address: str
    entries: list[ListingEntry]
    next_link: str | None = None
    is_html: bool = False

    def __iter__(self) -> Iterator[ListingEntry]:
        return iter(self.entries)


def web_address(base: str, link: str) -> str | None:
    try:
        url = urldefrag(urljoin(base, link.strip())).url
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if link.strip() and parts.scheme in ("http", "https") and parts.hostname and not parts.username else None
