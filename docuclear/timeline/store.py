"""Writes one tracker's timeline: immutable Parquet files, committed by replacing the manifest."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

import msgspec
import polars as pl
from msgspec.structs import replace

from docuclear.changes.compare import Change, Entity, Fields, compare, merged_order
from docuclear.files import write_atomically
from docuclear.home import Home
from docuclear.ledger.archive import sha256
from docuclear.timeline.manifest import Manifest, commit_manifest, read_manifest
from docuclear.timeline.schemas import CHANGES, ENTITIES, STATE

TICK = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Observation:
    version: int
    at: datetime
    entities: Mapping[str, Entity]
    source_ref: str
    reader_version: str
    effective_on: date | None = None
    is_legislation: bool = True
    annotate: Callable[[Sequence[Change]], Sequence[Change]] = list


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

    def observe(self, observation: Observation) -> None:
        """Appends a row for each entity that differs. The first observation is a silent baseline."""
        if observation.version > self.manifest.version:
            self._commit(observation, correcting=False)

    def correct(self, observation: Observation) -> None:
        """Takes a better reading of the version last observed. What differs is kept for replay, and hidden."""
        self._commit(observation, correcting=True)

    def changes(self) -> pl.DataFrame:
        """Needs no lock: a file of changes, once listed, stays."""
        frames = [pl.read_parquet((self._folder / name).read_bytes()) for name in self.manifest.changes]
        return pl.concat([CHANGES.to_frame(), *frames]).filter(pl.col("hidden_as").is_null())

    def _commit(self, observation: Observation, *, correcting: bool) -> None:
        before = self.manifest
        manifest = replace(
            before,
            version=observation.version,
            source_ref=observation.source_ref,
            reader_version=observation.reader_version,
        )
        state = self._read_state()
        changes = compare({key: _entity(row) for key, row in state.items()}, observation.entities)
        if changes:
            # Order comes from versions. A clock that was set back must not reorder history.
            at = max(observation.at, before.captured_at + TICK) if before.captured_at else observation.at
            rows = self._change_rows(changes, observation, at, correcting) if before.version else []
            first_seen = [self._entity_row(change.key, at) for change in changes if change.key not in state]
            order = merged_order(state, observation.entities)
            state |= {change.key: self._state_row(change, at) for change in changes}
            manifest = replace(
                manifest,
                seq=before.seq + len(rows),
                captured_at=at,
                commits=before.commits + 1,
                changes=before.changes + self._write("changes", rows, CHANGES),
                entities=before.entities + self._write("entities", first_seen, ENTITIES),
                state=self._write("state", [state[key] for key in order], STATE),
            )
        commit_manifest(self._folder, manifest)
        self.manifest = manifest

    def _read_state(self) -> dict[str, dict[str, Any]]:
        frames = (pl.read_parquet((self._folder / name).read_bytes()) for name in self.manifest.state)
        return {row["entity_key"]: row for frame in frames for row in frame.iter_rows(named=True)}

    def _write(self, store: str, rows: Sequence[dict[str, Any]], schema: pl.Schema) -> tuple[str, ...]:
        """A crash leaves an unlisted file under the name that the retry will use."""
        if not rows:
            return ()
        name, content = f"{store}-{self.manifest.commits + 1:08d}.parquet", io.BytesIO()
        pl.DataFrame(rows, schema=schema).write_parquet(content)
        write_atomically(self._folder / name, content.getvalue())
        return (name,)

    def _change_rows(
        self, changes: Sequence[Change], observation: Observation, at: datetime, correcting: bool
    ) -> list[dict[str, Any]]:
        return [
            {
                "id": f"{self.id}#{seq}",
                "entity_id": self._entity_id(change.key),
                "tracker_id": self.id,
                "captured_at": at,
                "delta": _json(change.delta),
                "materiality": "material" if observation.is_legislation or change.has_callout else "notable",
                "decided_by": "code",
                "source_ref": observation.source_ref,
                "note": change.note,
                "seq": seq,
                "citation": change.entity.citation,
                "unit": change.entity.unit,
                "change": change.change,
                "effective_on": observation.effective_on,
                "version": observation.version,
                "hidden_as": "correction" if correcting else "baseline" if change.silent else None,
            }
            for seq, change in enumerate(observation.annotate(changes), start=self.manifest.seq + 1)
        ]

    def _entity_row(self, key: str, at: datetime) -> dict[str, Any]:
        return {
            "id": self._entity_id(key),
            "workspace_id": self._workspace_id,
            "tracker_id": self.id,
            "entity_key": key,
            "first_seen_at": at,
        }

    def _state_row(self, change: Change, at: datetime) -> dict[str, Any]:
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


def _entity(row: Mapping[str, Any]) -> Entity:
    return Entity(row["kind"], row["citation"], row["unit"], msgspec.json.decode(row["fields"], type=Fields))


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()
