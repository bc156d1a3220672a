"""Whether a field has changed enough to count, by its own rule.

The check applies the thresholds, and a version's document holds the recorded values. Otherwise a price that jitters
would make a ledger row and a graph version every hour.
"""

from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from docuclear.documents.fields import FieldValue, Records, TrackedField, TrackerReading, TrackerSchema, as_text
from docuclear.documents.wording import comparable


def apply_thresholds(recorded: Records, reading: TrackerReading) -> TrackerReading:
    """Each field that has not changed enough keeps its recorded value, so that slow drift adds up."""
    records, held = {}, {}
    for key, record in reading.records.items():
        was = recorded.get(key, {})
        stays = [
            name
            for name, field in reading.schema.fields.items()
            if name in was and was[name] != record.get(name) and not _has_changed(field, was[name], record.get(name))
        ]
        appeared = {name for name in record if was and name not in was and _is_new_but_ignored(reading.schema, name)}
        records[key] = {n: v for n, v in record.items() if n not in appeared} | {name: was[name] for name in stays}
        if stays or appeared:
            held[key] = [*stays, *sorted(appeared)]
    return replace(reading, records=records, held=held)


def _is_new_but_ignored(schema: TrackerSchema, name: str) -> bool:
    return schema.fields[name].rule == "ignore" and schema.fields[name].probe.optional


def _has_changed(field: TrackedField, was: FieldValue, now: FieldValue) -> bool:
    if field.rule == "ignore" or now is None:
        return field.rule != "ignore"
    if field.threshold is None:
        return _normalised(was) != _normalised(now)
    if field.probe.type == "date":
        return abs(date.fromisoformat(str(now)) - date.fromisoformat(str(was))).days >= field.threshold
    before, least = Decimal(str(was)), Decimal(str(field.threshold))  # in binary, 0.3 - 0.1 is short of 0.2
    return abs(Decimal(str(now)) - before) >= (least * abs(before) / 100 if field.rule == "percent" else least)


def _normalised(value: FieldValue) -> object:
    """Typography is no change, and nor is the order of a list."""
    return sorted(map(comparable, value)) if isinstance(value, list) else comparable(as_text(value))
