"""A tracker's next version: new bytes, weighed against the values last recorded."""

from contextlib import suppress

from msgspec.structs import replace

from docuclear.errors import UnreadableError
from docuclear.fields import SIGNALS, Field, Reading, Records, Schema
from docuclear.trackers.records import read_records
from docuclear.trackers.thresholds import settled


def next_reading(previous: Reading | None, schema: Schema, data: bytes) -> Reading:
    records = read_records(data, schema)
    if previous is None:
        return Reading(schema, 1, records)
    if schema == previous.schema:
        return settled(previous.records, Reading(schema, previous.schema_version, records))
    # A new selector may find another value without anything having changed. So the change is judged under the old
    # schema, and the step from there to the new one is bookkeeping.
    old, kept = previous.schema, _fields_of_the_same_type(previous.schema, schema)
    rules = {name: replace(schema.fields[name], probe=f.probe) if name in kept else f for name, f in old.fields.items()}
    rules |= {name: Field(field.probe, "ignore") for name, field in old.fields.items() if name not in schema.fields}
    bridge = Reading(replace(old, fields=rules), previous.schema_version, _under_old(previous, schema, data, records))
    bridge = settled(previous.records, bridge)
    same = {
        key: {name: value for name, value in record.items() if name in kept} for key, record in bridge.records.items()
    }
    return replace(settled(same, Reading(schema, previous.schema_version + 1, records)), before_edit=bridge)


def read_again(reading: Reading, data: bytes) -> Reading:
    """The same bytes under the same schema, by a newer reader."""
    records = read_records(data, reading.schema)
    for key, names in reading.held.items():
        kept = {name: value for name, value in reading.records[key].items() if name in names}
        records[key] = {name: value for name, value in records.get(key, {}).items() if name not in names} | kept
    return replace(reading, records=records)


def _fields_of_the_same_type(old: Schema, new: Schema) -> set[str]:
    return {
        name for name, f in old.fields.items() if name in new.fields and new.fields[name].probe.type == f.probe.type
    }


def _under_old(previous: Reading, schema: Schema, data: bytes, records: Records) -> Records:
    """Each old field by its old selector while that still works, and else by the one that was written to replace it."""
    old, kept = previous.schema, _fields_of_the_same_type(previous.schema, schema)
    with suppress(UnreadableError):
        return _with_signals_kept(previous, schema, read_records(data, old))
    if old.identity != schema.identity:
        return previous.records
    bridged = {}
    for key, record in records.items():
        unreadable = {name: value for name, value in previous.records.get(key, {}).items() if name not in kept}
        if fields := unreadable | {name: value for name, value in record.items() if name in kept}:
            bridged[key] = fields
    for name in old.fields.keys() - {SIGNALS, *old.identity}:
        with suppress(UnreadableError):
            alone = replace(old, fields={n: old.fields[n] for n in (name, *old.identity)})
            for key, record in read_records(data, alone).items():
                if key in bridged and name in record:
                    bridged[key][name] = record[name]
    return _with_signals_kept(previous, schema, bridged)


def _with_signals_kept(previous: Reading, schema: Schema, records: Records) -> Records:
    """Signals that the edit has dropped are no longer news, and must not take their entity with them."""
    if SIGNALS in previous.records and SIGNALS not in schema.fields:
        return records | {SIGNALS: previous.records[SIGNALS]}
    return records
