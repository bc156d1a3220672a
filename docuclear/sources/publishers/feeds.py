"""The entries of an Atom or RSS feed, and the link to its older ones."""

import re
from html.entities import html5
from io import BytesIO
from typing import Any

import feedparser  # type: ignore[import-untyped]
from lxml import etree

from docuclear.base.errors import UnreadableError
from docuclear.base.xml_parsers import html_parser, parse_xml
from docuclear.documents.wording import tidy
from docuclear.sources.publishers.entries import ListingEntry, ListingPage

_MOST_ITEMS = 50_000
_OLDER = ("next", "prev-archive")  # RFC 5005's paged and archived feeds
_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\d+;|#x[\da-fA-F]+;)(?:(\w+);)?", re.DOTALL)
_CONTROL_CHARACTERS = bytes(set(range(1, 32)) - set(b"\t\n\r"))


def read_feed(data: bytes, address: str) -> ListingPage:
    data = _as_xml(data)
    if (count := _count_items(data)) > _MOST_ITEMS:
        raise UnreadableError(f"It has {count:,} entries, and a feed may have {_MOST_ITEMS:,} on one page.")
    # A stream, as feedparser would try bytes as the name of a file.
    headers = {"content-location": address, "content-type": "application/xml"}
    feed = feedparser.parse(BytesIO(data), response_headers=headers, sanitize_html=False, resolve_relative_uris=False)
    if len(feed.entries) < count:
        raise UnreadableError(f"Only {len(feed.entries):,} of its {count:,} entries can be read.")
    is_atom = feed.version.startswith("atom")
    entries = [
        ListingEntry(_link(item, is_atom), _title(item), updated=dict(item).get("updated", "")) for item in feed.entries
    ]
    links = {link.get("rel", "").rpartition("/")[2].lower(): link.get("href") for link in feed.feed.get("links", ())}
    return ListingPage(address, entries, next(filter(None, map(links.get, _OLDER)), None))


def _as_xml(data: bytes) -> bytes:
    """HTML's entities, and bare ampersands, written as XML has them. feedparser's lenient mode garbles addresses."""
    if b"\0" in data[:4]:  # UTF-16
        return data
    declared = set(re.findall(rb"<!ENTITY\s+(\w+)", data))

    def written(found: re.Match[bytes]) -> bytes:
        if found[0].startswith(b"<") or found[1] in declared:
            return found[0]
        characters = html5.get(found[0][1:].decode())
        return b"".join(b"&#%d;" % ord(each) for each in characters) if characters else b"&amp;" + found[0][1:]

    return _AMPERSAND.sub(written, data).translate(None, _CONTROL_CHARACTERS)


def _count_items(data: bytes) -> int:
    """feedparser takes a cut-off feed for whole, so a strict parser reads it first."""
    root = parse_xml(data)
    return sum(len(root.findall(path)) for path in ("{*}entry", "{*}item", "{*}channel/{*}item"))


def _link(item: Any, is_atom: bool) -> str:
    pages = [link for link in item.get("links", ()) if link.get("rel") == "alternate" and link.get("href")]
    if pages:
        return str(min(pages, key=lambda link: "html" not in link.get("type", ""))["href"])
    # An RSS item's `guid` or `rdf:about` is its address. An Atom id only looks like one.
    name = str(item.get("id", ""))
    if "://" in name and not is_atom:
        return name
    return str(next((file["href"] for file in item.get("enclosures", ()) if file.get("href")), ""))


def _title(item: Any) -> str:
    title = item.get("title", "")
    if title and "html" in item.get("title_detail", {}).get("type", ""):
        title = etree.fromstring(f"<p>{title}", html_parser()).xpath("string()")
    return tidy(title)
