"""Rebuilds past states by undoing deltas from the current one. It needs the hidden rows as well as the changes."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import polars as pl

from docuclear.documents.fields import Fields, FieldValue, as_text
from docuclear.documents.wording import comparable
from docuclear.law.timeline.rows import Row

# History that is imported from before the baseline has later numbers and earlier times.
ORDER = "captured_at", "seq"


class ReplayStep(NamedTuple):
    row: Row | None  # None for the state before any row
    fields: Fields


class _FieldDelta(msgspec.Struct):
    """One field of a delta. Going backward needs no `to`, so it is not decoded."""

    was: FieldValue = msgspec.field(name="from")


_FIELDS = msgspec.json.Decoder(Fields)
_DELTA = msgspec.json.Decoder(dict[str, _FieldDelta])


def states_before(state: pl.DataFrame, later_rows: pl.DataFrame) -> dict[str, Fields]:
    """Each entity's fields, with these rows undone."""
    fields = {entity_id: _FIELDS.decode(text) for entity_id, text in state.select("entity_id", "fields").iter_rows()}
    for entity_id, delta in later_rows.sort(ORDER, descending=True).select("entity_id", "delta").rows():
        _undo(fields[entity_id], delta)
    return fields


def entity_histories(state: pl.DataFrame, rows: pl.DataFrame) -> dict[str, list[ReplayStep]]:
    """Each entity's first state, and then its state after each row."""
    fields = states_before(state, rows.clear())
    steps: dict[str, list[ReplayStep]] = {entity_id: [] for entity_id in fields}
    own_rows = rows.filter(pl.col("entity_id").is_in(list(fields))).sort(ORDER, descending=True)
    for row in own_rows.iter_rows(named=True):
        entity_id = row["entity_id"]
        steps[entity_id].append(ReplayStep(row, fields[entity_id].copy()))
        _undo(fields[entity_id], row["delta"])
    return {entity_id: [ReplayStep(None, fields[entity_id]), *reversed(later)] for entity_id, later in steps.items()}


def is_present(fields: Fields) -> bool:
    return any(value is not None for value in fields.values())


def comparable_state(fields: Fields) -> frozenset[tuple[str, str]]:
    """Equal for two states that differ only in typography."""
    return frozenset((name, comparable(as_text(value))) for name, value in fields.items() if value is not None)


def last_departure(history: Iterable[ReplayStep], fields: Fields) -> Row | None:
    """The row by which the entity last left this state, if it has ever been in it."""
    wanted, found, was_in_it = comparable_state(fields), None, False
    for row, state in history:
        is_in_it = comparable_state(state) == wanted
        if was_in_it and not is_in_it and row and row["hidden_as"] is None:
            found = row
        was_in_it = is_in_it
    return found


def _undo(fields: Fields, delta: str) -> None:
    for name, change in _DELTA.decode(delta).items():
        fields[name] = change.was
