"""The note and materiality of a change in a field tracker's record, by its fields' own rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from docuclear.analysis.changes.callouts import callouts
from docuclear.analysis.changes.compare import Change
from docuclear.documents.fields import TrackedField, TrackerSchema, as_text

_MAX_SHOWN_LENGTH = 40


def with_field_notes(schema: TrackerSchema, changes: Sequence[Change]) -> list[Change]:
    return [_annotated(schema, change) for change in changes]


def _annotated(schema: TrackerSchema, change: Change) -> Change:
    steps = [(name, schema.fields[name], step) for name, step in change.delta.items() if name in schema.fields]
    rules = {field.rule for _, field, _ in steps}
    if change.change != "changed":
        return replace(change, materiality="notable" if rules == {"notable"} else "material")
    found = [callout for _, field, step in steps for callout in _callouts(field, step)]
    note = " ".join(f"{part}." for part in (*(f"{name}: {_summary(step)}" for name, _, step in steps), *found))
    if found or rules - {"judge", "notable"}:
        return replace(change, note=note)
    return replace(change, note=note, materiality="notable", is_unclear="judge" in rules)


def _callouts(field: TrackedField, step: dict[str, Any]) -> Iterator[str]:
    if field.rule == "judge" and field.probe.type == "text":
        yield from callouts(step["from"] or "", step["to"] or "")


def _summary(step: dict[str, Any]) -> str:
    if isinstance(step["from"], list) and isinstance(step["to"], list):
        before, after = Counter(step["from"]), Counter(step["to"])
        return f"{(after - before).total()} added, {(before - after).total()} dropped"
    was, now = (as_text(step[end]) or "nothing" for end in ("from", "to"))
    return f"{was} → {now}" if max(len(was), len(now)) <= _MAX_SHOWN_LENGTH else "reworded"
