"""The files that speak of all the sources. No page grows with their number: long lists go on over several."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from importlib.resources import files

import msgspec

from docuclear.names import regime_key
from docuclear.reports.phrases import short_title
from docuclear.reports.templating import base_css
from docuclear.site.chart import chart_of
from docuclear.site.folder import File
from docuclear.site.pages import HEALTH, render
from docuclear.site.summaries import Summary
from docuclear.site.survey import Followed, Survey

_AMENDMENTS_A_PAGE = 100
_SOURCES_A_PAGE = 250
_STATIC = files("docuclear.site") / "static"


@dataclass
class _Regime:
    name: str
    sources: int = 0
    changes: int = 0


def fixed_files(found: Survey) -> Iterator[File]:
    yield File("site.css", None, lambda: base_css().encode() + b"\n" + (_STATIC / "site.css").read_bytes())
    for name in ("matching.js", "overview.js", "redline.js"):
        yield File(name, None, (_STATIC / name).read_bytes)
    for path, mark in found.feeds.items():
        yield File(f"feeds/{path.name}", mark, path.read_bytes)


def list_files(found: Survey, summaries: Sequence[Summary], built_at: datetime) -> Iterator[File]:
    """`summaries` has the newest first."""
    order = {health: rank for rank, health in enumerate(HEALTH)}
    sources = sorted(found.sources, key=lambda source: order[source.status.health])
    latest = {summary.source: summary for summary in reversed(summaries)}
    yield from _paged("changes", summaries, _AMENDMENTS_A_PAGE, built_at=built_at)
    yield from _paged("sources", sources, _SOURCES_A_PAGE, built_at=built_at, latest=latest)
    yield File("search-index.js", None, partial(_search_index, found.sources, summaries))


def front_page(found: Survey, summaries: Sequence[Summary], problems: Mapping[str, str], built_at: datetime) -> bytes:
    regimes: dict[str, _Regime] = {}
    for name in filter(None, (source.status.regime for source in found.sources)):
        regimes.setdefault(regime_key(name), _Regime(name)).sources += 1
    for summary in summaries:
        regimes[regime_key(summary.regime)].changes += summary.material + summary.notable
    return render(
        "index.html",
        built_at=built_at,
        sources=found.sources,
        health=Counter(source.status.health for source in found.sources),
        unwell=[source for source in found.sources if HEALTH[source.status.health][0] in ("bad", "warn")],
        regimes=dict(sorted(regimes.items())),
        summaries=summaries,
        chart=chart_of(summaries, built_at.date()),
        feeds=list(found.feeds),
        problems=problems,
    )


def _paged(name: str, items: Sequence[object], size: int, **values: object) -> Iterator[File]:
    starts = range(0, len(items) or 1, size)
    pages = [f"{name}-{number + 1}.html" if number else f"{name}.html" for number in range(len(starts))]
    for page, start in zip(pages, starts, strict=True):
        shown = {"items": items[start : start + size], "total": len(items), "page": page, "pages": pages}
        yield File(page, None, partial(render, f"{name}.html", **shown, **values))


def _search_index(sources: Sequence[Followed], summaries: Sequence[Summary]) -> bytes:
    """A script, as a page on file:// may fetch nothing else. It holds one string, in which no tag can stand."""
    listed = [
        {"id": status.source_id, "title": status.title or "", "name": short_title(status.title or status.source_id)}
        | {"regime": status.regime or "", "key": regime_key(status.regime or "")}
        for status in (source.status for source in sources if source.has_page)
    ]
    text = msgspec.json.encode({"sources": listed, "amendments": summaries}).decode()
    return b"window.searchIndex = JSON.parse(%b);\n" % msgspec.json.encode(text).replace(b"<", rb"\u003c")
