"""The report's list of the duties that no rule covers. It gives citations without wording, so that it stays small."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

from docuclear.customers.coverage.records import TextCoverage
from docuclear.customers.coverage.words import duty_count

_MOST_TEXTS, _MOST_UNITS = 10, 100


class UncoveredUnit(NamedTuple):
    citation: str
    heading: str | None
    parts: list[str]  # "(3)" for Article 26(3)


def uncovered_list(template: Template, texts: Sequence[TextCoverage]) -> Markup:
    largest = sorted((text for text in texts if text.uncovered), key=lambda text: -len(text.uncovered))
    shown = [(text, _units(text)) for text in largest[:_MOST_TEXTS]]
    more = len(largest) - len(shown)
    return Markup(template.render(texts=shown, more_texts=more, most_units=_MOST_UNITS, duty_count=duty_count))


def _units(text: TextCoverage) -> list[UncoveredUnit]:
    parts: dict[tuple[str, str | None], dict[str, None]] = defaultdict(dict)
    for duty in text.uncovered:
        unit = duty.unit or duty.citation
        parts[unit, duty.heading][duty.citation.removeprefix(unit).strip()] = None
    return [UncoveredUnit(unit, heading, list(filter(None, found))) for (unit, heading), found in parts.items()]
