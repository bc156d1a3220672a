"""Atom feeds. Entries are keyed by id, so writing one again after a crash changes nothing."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from docuclear.base.files import write_atomically
from docuclear.base.hashing import sha256
from docuclear.base.names import regime_key
from docuclear.home.folder import Home
from docuclear.publishing.alerts.migrations import entry_without_tokens
from docuclear.publishing.alerts.outbox import Notice
from docuclear.publishing.alerts.text import one_line

ENTRIES_KEPT = 100
_ATOM, _XHTML = "http://www.w3.org/2005/Atom", "http://www.w3.org/1999/xhtml"
_NEVER = datetime.fromtimestamp(0, UTC)


def regime_feed(home: Home, regime: str) -> Path:
    """A name that had to be altered ends in "_" and a hash. No other can, as a regime's key has no "_"."""
    key = regime_key(regime)
    slug = "-".join(re.findall("[A-Z0-9]+", key))[:60]
    name = slug if slug == key else f"{slug or 'regime'}_{sha256(key.encode())[:12]}"
    return home.root / "feeds" / f"{name.lower()}.xml"


def read_entries(path: Path) -> list[Element] | None:
    """None if the feed is missing or damaged, and must be rebuilt."""
    try:
        entries = ElementTree.fromstring(path.read_bytes()).findall(f"{{{_ATOM}}}entry")
    except (FileNotFoundError, ElementTree.ParseError):
        return None
    for element in (element for entry in entries for element in entry.iter()):
        element.tag = element.tag.rpartition("}")[2]  # as `_entry` makes them, so that no prefix is written
        if element.tag == "div":
            element.set("xmlns", _XHTML)
    return [entry_without_tokens(entry) for entry in entries]


def write_feed(path: Path, feed_id: str, title: str, existing: Iterable[Element], notices: Iterable[Notice]) -> None:
    """`notices` come oldest first, and a later one replaces an earlier one of the same id."""
    by_id = {entry.findtext("id"): entry for entry in existing}
    for notice in notices:
        by_id[notice.id] = _entry(notice)
        for withdrawn in notice.withdraws:
            by_id.pop(withdrawn, None)
    entries = sorted(by_id.values(), key=lambda e: (e.findtext("updated", ""), e.findtext("id", "")), reverse=True)
    feed = Element("feed", xmlns=_ATOM)
    _add(feed, "id", feed_id)
    _add(feed, "title", title)
    _add(feed, "updated", entries[0].findtext("updated", "") if entries else _timestamp(_NEVER))
    _add(SubElement(feed, "author"), "name", "DocuClear")
    feed.extend(entries[:ENTRIES_KEPT])
    ElementTree.indent(feed)
    write_atomically(path, ElementTree.tostring(feed, encoding="utf-8", xml_declaration=True) + b"\n")


def _entry(notice: Notice) -> Element:
    entry = Element("entry")
    _add(entry, "id", notice.id)
    _add(entry, "title", notice.title)
    _add(entry, "updated", _timestamp(notice.at))
    if notice.link:
        SubElement(entry, "link", href=notice.link)
    for term in filter(None, (notice.regime, notice.source_id)):
        SubElement(entry, "category", term=one_line(term))
    content = SubElement(SubElement(entry, "content", type="xhtml"), "div", xmlns=_XHTML)
    _add(content, "p", notice.summary)
    points = SubElement(content, "ul")
    for point in notice.points:
        _add(points, "li", point)
    if more := notice.point_count - len(notice.points):
        _add(points, "li", f"… and {more:,} more.")
    if notice.units:
        _add(content, "p", notice.where(len(notice.units)))
    return entry


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = one_line(text)


def _timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
