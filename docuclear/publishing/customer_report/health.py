"""Fills in what a report says of its sources' health.

That can change many times between two runs, for every customer at once, so it is replaced without the rest.
"""

import re
from datetime import datetime
from functools import cache

from jinja2 import Template

from docuclear.customers.source_health import SourceHealth, lapse_sentences
from docuclear.home.folder import Home
from docuclear.sources.management.lapses import earliest_good_check

_PLACE = re.compile(rb'(<(aside|span) data-health="(\w+)">).*?(</\2>)', re.DOTALL)
_MARK = re.compile(rb' data-lapses="\w*"')
_PARTS = "top", "qualifier", "unseen"


class HealthFiller:
    def __init__(self, home: Home, health: SourceHealth, template: Template) -> None:
        self._home, self._health, self._macros = home, health, template.module
        self._parts = cache(self._render_parts)

    def fill(self, page: bytes, regimes: tuple[str, ...], source_ids: str, *, with_check_date: bool = True) -> bytes:
        parts, mark = self._parts(regimes, source_ids, with_check_date), self._health.of(regimes, source_ids).mark
        page = _MARK.sub(f' data-lapses="{mark}"'.encode(), page, count=1)
        return _PLACE.sub(lambda found: found[1] + parts.get(found[3].decode(), b"") + found[4], page)

    def _render_parts(self, regimes: tuple[str, ...], source_ids: str, with_check_date: bool) -> dict[str, bytes]:
        sentences = lapse_sentences(self._health.of(regimes, source_ids).lapses)
        checked_at = self._checked_at(source_ids) if with_check_date else None
        return {name: getattr(self._macros, name)(sentences, checked_at).encode() for name in _PARTS}

    def _checked_at(self, source_ids: str) -> datetime | None:
        lapsed = {lapse.source_id for lapse in self._health.lapses}  # each of these gives its own date
        return earliest_good_check(self._home, set(source_ids.split()) - lapsed)
