"""A tracker's next version: new bytes, compared with the values last recorded."""

from msgspec.structs import replace

from docuclear.documents.fields import Records, TrackerReading, TrackerSchema
from docuclear.documents.wording import comparable
from docuclear.sources.trackers.edits import fields_of_the_same_type, under_old_schema
from docuclear.sources.trackers.records import read_records
from docuclear.sources.trackers.thresholds import apply_thresholds


def next_reading(previous: TrackerReading | None, schema: TrackerSchema, data: bytes) -> TrackerReading:
    records = read_records(data, schema)
    if previous is None:
        return TrackerReading(schema, 1, records)
    records = _under_known_keys(previous.records, records)
    if schema == previous.schema:
        return apply_thresholds(previous.records, TrackerReading(schema, previous.schema_version, records))
    bridge = under_old_schema(previous, schema, data, records)
    bridge = apply_thresholds(
        previous.records, replace(bridge, records=_under_known_keys(previous.records, bridge.records))
    )
    kept = fields_of_the_same_type(previous.schema, schema)
    same = {key: {name: record[name] for name in kept & record.keys()} for key, record in bridge.records.items()}
    return replace(
        apply_thresholds(same, TrackerReading(schema, previous.schema_version + 1, records)), before_edit=bridge
    )


def read_again(reading: TrackerReading, data: bytes) -> TrackerReading:
    """The same bytes under the same schema, by a newer reader."""
    records = _under_known_keys(reading.records, read_records(data, reading.schema))
    for key, names in reading.held.items():
        kept = {name: value for name, value in reading.records[key].items() if name in names}
        records[key] = {name: value for name, value in records.get(key, {}).items() if name not in names} | kept
    return replace(reading, records=records)


def _under_known_keys(known: Records, records: Records) -> Records:
    """A curled apostrophe in an identity makes no new entity."""
    spellings = {comparable(key): key for key in known if key not in records}
    return {key if key in known else spellings.pop(comparable(key), key): record for key, record in records.items()}
