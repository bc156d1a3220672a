"""The entries of a sitemap, an Atom or RSS feed, or an index page."""

import re
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from lxml import etree

from docuclear.errors import UnreadableError
from docuclear.reading.formats import gunzip
from docuclear.reading.selectors import Selectors, to_xpath
from docuclear.wording import tidy

_LISTING = re.compile(rb"<(?:\w+:)?(urlset|sitemapindex|feed|rss)[\s>]")


class Entry(NamedTuple):
    url: str
    title: str = ""
    is_listing: bool = False  # one of the sitemaps that an index names


def is_page(data: bytes) -> bool:
    return not (data.startswith(b"\x1f\x8b") or _LISTING.search(data, 0, 2000))


def read_listing(data: bytes, address: str, selectors: Selectors) -> list[Entry]:
    """Only web addresses: a page cannot send DocuClear to a file."""
    data = gunzip(data) if data.startswith(b"\x1f\x8b") else data
    entries = _page_entries(data, address, selectors) if is_page(data) else _xml_entries(data)
    found = {url: entry._replace(url=url) for entry in entries if (url := web_address(address, entry.url))}
    found.pop(urldefrag(address).url, None)
    return list(found.values())


def web_address(base: str, link: str) -> str | None:
    try:
        url = urldefrag(urljoin(base, link.strip())).url
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if link.strip() and parts.scheme in ("http", "https") and parts.hostname and not parts.username else None


def _xml_entries(data: bytes) -> list[Entry]:
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"its XML is damaged or cut off: {error}") from error
    entries = []
    for item in root.iter("{*}url", "{*}sitemap", "{*}entry", "{*}item"):
        pages = (link for link in item.iterfind("{*}link") if link.get("rel", "alternate") == "alternate")
        links = (link.get("href") or link.text for link in sorted(pages, key=lambda link: "type" in link.attrib))
        url = item.findtext("{*}loc") or next(filter(None, links), "")
        entries.append(Entry(url, tidy(item.findtext("{*}title") or ""), etree.QName(item).localname == "sitemap"))
    return entries


def _page_entries(data: bytes, address: str, selectors: Selectors) -> list[Entry]:
    """A list of links is what a reader of articles takes for a menu, so the page's own landmarks are used."""
    from docuclear.reading.webpage.markup import parse, text_of

    page = parse(data)
    areas = page.xpath(to_xpath(selectors.keep or "main, [role=main]")) or ([] if selectors.keep else [page])
    furniture = page.xpath(to_xpath(", ".join(filter(None, ["nav, body > header, footer", selectors.ignore]))))
    left_out = {inner for part in furniture for inner in part.iter()}
    base = web_address(address, next(iter(page.xpath("//base/@href")), "")) or address
    links = (link for area in areas for link in area.xpath("descendant-or-self::*[self::a[@href] or @x-href]"))
    return [
        Entry(web_address(base, link.get("href") or link.get("x-href") or "") or "", text_of(link))
        for link in links
        if link not in left_out and link.get("rel") not in ("next", "prev")
    ]
