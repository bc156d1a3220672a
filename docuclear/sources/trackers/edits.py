"""The first page after a tracker's file was edited, as the old schema sees it.

A new selector may find another value without anything having changed. So the change is judged under the old schema,
and the step from there to the new one is bookkeeping.
"""

from collections import defaultdict
from contextlib import suppress

from msgspec.structs import replace

from docuclear.base.errors import UnreadableError
from docuclear.documents.fields import SIGNALS, Records, TrackedField, TrackerReading, TrackerSchema
from docuclear.sources.trackers.records import key_of, read_records


def fields_of_the_same_type(old: TrackerSchema, new: TrackerSchema) -> set[str]:
    return {
        name for name, f in old.fields.items() if name in new.fields and new.fields[name].probe.type == f.probe.type
    }


def under_old_schema(previous: TrackerReading, schema: TrackerSchema, data: bytes, records: Records) -> TrackerReading:
    """Each old field by its old selector while that still finds it, and else by the one written to replace it."""
    old, kept = previous.schema, fields_of_the_same_type(previous.schema, schema)
    replaced = _by_old_identity(previous, schema, records, kept)
    bridged = _read(data, old)
    if bridged is None or (old.rows != schema.rows and not bridged.keys() - {SIGNALS}):
        bridged = previous.records if replaced is None else _field_by_field(previous, data, replaced, kept)
    elif replaced:
        corrected = {name for name in kept if old.fields[name].probe != schema.fields[name].probe}
        for key, record in bridged.items():
            record |= {n: v for n, v in replaced.get(key, {}).items() if n in corrected and record.get(n) in (None, [])}
    if SIGNALS in previous.records and SIGNALS not in schema.fields:
        bridged = bridged | {SIGNALS: previous.records[SIGNALS]}  # dropped by the edit, which is not a change
    rules = {name: _rule(name, field, schema) for name, field in old.fields.items()}
    return TrackerReading(replace(old, fields=rules), previous.schema_version, bridged)


def _rule(name: str, old: TrackedField, schema: TrackerSchema) -> TrackedField:
    """The new rule for a field that was kept or only renamed. A field that was dropped is ignored."""
    renamed = (field for field in schema.fields.values() if field.probe == old.probe)
    if (new := schema.fields.get(name) or next(renamed, None)) is None:
        return TrackedField(old.probe, "ignore")
    return replace(new, probe=old.probe) if new.probe.type == old.probe.type else old


def _by_old_identity(
    previous: TrackerReading, schema: TrackerSchema, records: Records, kept: set[str]
) -> Records | None:
    """The new records under their old keys. Of several that now share one, the most like its record keeps it."""
    old = previous.schema
    if old.identity == schema.identity:
        return records
    if not (old.identity and schema.identity and set(old.identity) <= kept):
        return None
    sharing = defaultdict(list)
    for key, record in records.items():
        sharing[key if key == SIGNALS else key_of(record, old)].append(key)
    keyed: Records = {}
    for old_key, keys in sharing.items():
        was = previous.records.get(old_key, {})
        closest = max(keys, key=lambda key: sum(was.get(name) == value for name, value in records[key].items()))
        keyed |= {old_key if key == closest else key: records[key] for key in keys}
    return keyed


def _field_by_field(previous: TrackerReading, data: bytes, replaced: Records, kept: set[str]) -> Records:
    old, bridged = previous.schema, {}
    for key, record in replaced.items():
        unreadable = {name: value for name, value in previous.records.get(key, {}).items() if name not in kept}
        if fields := unreadable | {name: value for name, value in record.items() if name in kept}:
            bridged[key] = fields
    for name in old.fields.keys() - {SIGNALS, *old.identity}:
        alone = replace(old, fields={n: old.fields[n] for n in (name, *old.identity)})
        for key, record in (_read(data, alone) or {}).items():
            if key in bridged and record.get(name) not in (None, []):
                bridged[key][name] = record[name]
    return bridged


def _read(data: bytes, schema: TrackerSchema) -> Records | None:
    with suppress(UnreadableError):
        return read_records(data, schema)
    return None
