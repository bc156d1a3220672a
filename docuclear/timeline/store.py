"""Writes one tracker's timeline: immutable Parquet files, committed by replacing the manifest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

import msgspec
import polars as pl
from msgspec.structs import replace

from docuclear.changes.compare import Change, Entity, compare, exact_changes, merged_order
from docuclear.fields import Fields
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.timeline.manifest import Manifest, Observed, Store, commit_manifest, read_manifest
from docuclear.timeline.parquet import extended, read_stores
from docuclear.timeline.replay import left_at, lives, states_before
from docuclear.timeline.schemas import SCHEMAS

TICK = timedelta(milliseconds=1)
Row = dict[str, Any]


@dataclass(frozen=True)
class Observation:
    version: int
    at: datetime
    entities: Mapping[str, Entity]
    source_ref: str
    reader_version: str
    effective_on: date | None = None
    is_history: bool = False  # its changes alert nobody
    annotate: Callable[[Sequence[Change]], Sequence[Change]] = list  # gives each change its note and materiality
    # The same version under an edited schema. The step from `entities` to these is kept for replay, and hidden.
    restated: Mapping[str, Entity] | None = None


@contextmanager
def open_tracker(home: Home, tracker_id: str) -> Iterator["Tracker"]:
    with home.lock(f"timeline/{tracker_id}"):
        yield Tracker(home, tracker_id)


class Tracker:
    def __init__(self, home: Home, tracker_id: str) -> None:
        self.id = tracker_id
        self._workspace_id = home.workspace_id
        self._folder = home.timeline_folder / tracker_id
        self.manifest: Manifest = read_manifest(self._folder)

    def changes(self) -> pl.DataFrame:
        """Needs no lock."""
        return read_stores(self._folder, "changes")[1][0]

    def observe(self, observation: Observation) -> None:
        """Appends a row for each entity that differs. The first observation is a silent baseline."""
        if observation.version <= self.manifest.version:
            return
        state, at = self._state(), self._no_earlier(observation.at)
        changes = compare(_entities(state), observation.entities)
        rows = []
        if self.manifest.observed and changes:
            rows = self._change_rows(self._with_reversions(observation.annotate(changes)), observation, at)
        first_seen = self._advance(state, changes, at)
        if observation.restated is not None:
            changes = exact_changes(_entities(state), observation.restated)
            rows += self._change_rows(changes, observation, at, "schema")
            first_seen += self._advance(state, changes, at)
        observed = Observed(observation.version, at, observation.effective_on, observation.source_ref)
        manifest = replace(self.manifest, observed=(*self.manifest.observed, observed), captured_at=at)
        order = merged_order(state, observation.restated or observation.entities)
        manifest = replace(manifest, reader_version=observation.reader_version)
        self._commit(manifest, rows, first_seen, [state[key] for key in order])

    def correct(self, observation: Observation) -> None:
        """Takes a better reading of the version last observed. What differs is kept for replay, and hidden."""
        state, at = self._state(), self._no_earlier(observation.at)
        changes = compare(_entities(state), observation.entities)
        first_seen = self._advance(state, changes, at)
        manifest = replace(self.manifest, reader_version=observation.reader_version)
        rows = self._change_rows(changes, observation, at, "correction")
        in_order = [state[key] for key in merged_order(state, observation.entities)]
        self._commit(replace(manifest, captured_at=at) if changes else manifest, rows, first_seen, in_order)

    def precede(self, earlier: Observation, baseline: Observation) -> None:
        """Extends history backward, with the rows that lead from `earlier` to the baseline. No row or state changes."""
        if earlier.version >= (first := self.manifest.observed[0]).version:
            return
        _, (stored, *all_rows) = read_stores(self._folder, "state", "changes", "hidden")
        state, at_first = self._state(), states_before(stored, pl.concat(all_rows))
        recorded = {key: replace(_entity(row), fields=at_first[row["entity_id"]]) for key, row in state.items()}
        changes = compare(earlier.entities, baseline.entities)
        # The baseline may have been recorded by an older reader, or with other typography. Replay must cross that too.
        reached = {**earlier.entities, **{change.key: change.entity for change in changes}}
        rows = self._change_rows(baseline.annotate(changes), baseline, first.at)
        rows += self._change_rows(exact_changes(reached, recorded), baseline, first.at, "baseline")
        at = min(earlier.at, first.at - TICK)
        vanished = exact_changes({key: entity for key, entity in reached.items() if key not in state}, {})
        vanished += [change for change in changes if change.change == "removed" and change.key not in state]
        order = merged_order([*earlier.entities, *(change.key for change in vanished)], state)
        first_seen = [row | {"first_seen_at": at} for row in self._advance(state, vanished, first.at)]
        observed = Observed(earlier.version, at, earlier.effective_on, earlier.source_ref)
        manifest = replace(self.manifest, observed=(observed, *self.manifest.observed))
        self._commit(manifest, rows, first_seen, [state[key] for key in dict.fromkeys(order)])

    def _no_earlier(self, at: datetime) -> datetime:
        """Order comes from versions. A clock that was set back must not reorder history."""
        return max(at, self.manifest.captured_at + TICK) if self.manifest.captured_at else at

    def _state(self) -> dict[str, Row]:
        return {row["entity_key"]: row for row in read_stores(self._folder, "state")[1][0].iter_rows(named=True)}

    def _advance(self, state: dict[str, Row], changes: Sequence[Change], at: datetime) -> list[Row]:
        """Applies the changes to the state, and returns a `tracked_entities` row for each entity that is new to it."""
        first_seen = [self._entity_row(change.key, at) for change in changes if change.key not in state]
        state |= {change.key: self._state_row(change, at) for change in changes}
        return first_seen

    def _with_reversions(self, changes: Sequence[Change]) -> Iterator[Change]:
        _, (state, *rows) = read_stores(self._folder, "state", "changes", "hidden")
        changed = state.filter(pl.col("entity_key").is_in([change.key for change in changes]))
        earlier = lives(changed, pl.concat(rows))
        for change in changes:
            if left := left_at(earlier.get(self._entity_id(change.key), []), change.entity.fields):
                reversion = f"Reversion: as it was until {left['captured_at']:%Y-%m-%d}."
                change = replace(change, note=" ".join(filter(None, [change.note, reversion])))
            yield change

    def _commit(self, manifest: Manifest, rows: list[Row], first_seen: list[Row], state: list[Row]) -> None:
        if rows or first_seen:
            for seq, row in enumerate(rows, start=manifest.seq + 1):
                row |= {"id": f"{self.id}#{seq}", "seq": seq}
            manifest = replace(manifest, seq=manifest.seq + len(rows), commits=manifest.commits + 1, state=())
            added: dict[Store, list[Row]] = {
                "changes": [row for row in rows if not row["hidden_as"]],
                "hidden": [row for row in rows if row["hidden_as"]],
                "entities": first_seen,
                "state": state,
            }
            for store, new in added.items():
                frame = pl.DataFrame(new, schema=SCHEMAS[store])
                files = extended(self._folder, store, getattr(manifest, store), frame, manifest.commits)
                manifest = replace(manifest, **{store: files})
        commit_manifest(self._folder, manifest)
        self.manifest = manifest

    def _change_rows(
        self, changes: Iterable[Change], of: Observation, at: datetime, hidden_as: str | None = None
    ) -> list[Row]:
        return [
            {
                "entity_id": self._entity_id(change.key),
                "tracker_id": self.id,
                "captured_at": at,
                "delta": _json(change.delta),
                "materiality": change.materiality,
                "decided_by": change.decided_by,
                "source_ref": of.source_ref,
                "note": change.note,
                "citation": change.entity.citation,
                "unit": change.entity.unit,
                "change": change.change,
                "effective_on": of.effective_on,
                "version": of.version,
                "is_history": of.is_history,
                "hidden_as": hidden_as or _hidden_as(change),
            }
            for change in changes
        ]

    def _entity_row(self, key: str, at: datetime) -> Row:
        identity = {"id": self._entity_id(key), "workspace_id": self._workspace_id, "tracker_id": self.id}
        return identity | {"entity_key": key, "first_seen_at": at}

    def _state_row(self, change: Change, at: datetime) -> Row:
        fields = _json(change.entity.fields)
        return {
            "entity_id": self._entity_id(change.key),
            "tracker_id": self.id,
            "fields": fields,
            "content_hash": sha256(fields.encode()),
            "updated_at": at,
            "entity_key": change.key,
            "kind": change.entity.kind,
            "citation": change.entity.citation,
            "unit": change.entity.unit,
        }

    def _entity_id(self, key: str) -> str:
        return f"{self.id}:{key}"


def _hidden_as(change: Change) -> str | None:
    return "baseline" if change.silent else "noise" if change.materiality == "noise" else None


def _entities(state: Mapping[str, Row]) -> dict[str, Entity]:
    return {key: _entity(row) for key, row in state.items()}


def _entity(row: Row) -> Entity:
    return Entity(row["kind"], row["citation"], row["unit"], msgspec.json.decode(row["fields"], type=Fields))


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()
