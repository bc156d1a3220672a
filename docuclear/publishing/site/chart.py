"""Changes over time, as bars for days, weeks, months or years: the shortest period that fits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from docuclear.publishing.site.summaries import AmendmentSummary

_FEWEST_DAYS = 14
_MOST_BARS = 40
_LONGEST_DAYS = 40 * 365  # older changes join the first bar


class _Period(NamedTuple):
    name: str
    start_of: Callable[[date], date]
    label: Callable[[date], str]


_PERIODS = (
    _Period("day", lambda day: day, lambda day: f"{day.day} {day:%b %Y}"),
    _Period("week", lambda day: day - timedelta(day.weekday()), lambda day: f"{day.day} {day:%b %Y}"),
    _Period("month", lambda day: day.replace(day=1), lambda day: f"{day:%b %Y}"),
    _Period("year", lambda day: date(day.year, 1, 1), lambda day: str(day.year)),
)


@dataclass
class Bar:
    label: str
    first: date
    last: date
    material: int = 0
    notable: int = 0

    @property
    def total(self) -> int:
        return self.material + self.notable


class Chart(NamedTuple):
    period: str
    bars: list[Bar]


def chart_of(summaries: Sequence[AmendmentSummary], today: date) -> Chart:
    seen = [summary.seen.date() for summary in summaries]
    last = max([today, *seen])
    length = min(max((last - min(seen, default=last)).days + 1, _FEWEST_DAYS), _LONGEST_DAYS)
    days = [last - timedelta(back) for back in reversed(range(length))]
    period = next((p for p in _PERIODS if len({*map(p.start_of, days)}) <= _MOST_BARS), _PERIODS[-1])
    bars: dict[date, Bar] = {}
    for day in days:
        start = period.start_of(day)
        bars.setdefault(start, Bar(period.label(start), start, day)).last = day
    for day, summary in zip(seen, summaries, strict=True):
        bar = bars[period.start_of(max(day, days[0]))]
        bar.first = min(bar.first, day)
        bar.material += summary.material
        bar.notable += summary.notable
    return Chart(period.name, list(bars.values()))
