"""The timeline for notebooks and programs."""

import json
from datetime import date, datetime

import duckdb
import polars as pl

from docuclear.clock import to_moment
from docuclear.errors import InputError
from docuclear.home import Home, Location
from docuclear.names import is_slug
from docuclear.timeline.views import run_queries

When = datetime | date | str


class Timeline:
    """Reads a home's timeline, and answers in polars. It takes no lock, so it works while the pipeline writes.

    `delta` and `fields` columns hold JSON text. A time with no zone is UTC.
    """

    def __init__(self, home: Location = None) -> None:
        self._home = Home.open(home)

    def query_timeline(
        self,
        tracker_id: str | None = None,
        *,
        since: When | None = None,
        until: When | None = None,
        unit: str | None = None,
        entity_id: str | None = None,
        materiality: str | None = None,
    ) -> pl.DataFrame:
        """The `entity_changes` rows of one tracker, or of all, oldest first. Both dates are included."""
        filters = {
            "captured_at >= ?": to_moment(since) if since else None,
            "captured_at <= ?": to_moment(until, end_of_day=True) if until else None,
            "lower(unit) = lower(?)": unit,
            "entity_id = ?": entity_id,
            "materiality = ?": materiality,
        }
        given = {condition: value for condition, value in filters.items() if value is not None}
        sql = f"FROM entity_changes WHERE {' AND '.join(given) or 'true'} ORDER BY captured_at, tracker_id, seq"
        tracker_id = None if tracker_id is None else self._known(tracker_id)
        return run_queries(self._home, tracker_id, (sql, list(given.values())))[0]

    def get_current_state(self, entity_id: str) -> pl.DataFrame:
        """The entity's row of `entity_current_state`, or no row. Every field of a removed provision is null."""
        tracker_id = entity_id.partition(":")[0]
        sql = "FROM entity_current_state WHERE entity_id = ?"
        return run_queries(self._home, tracker_id if is_slug(tracker_id) else None, (sql, [entity_id]))[0]

    def as_of(self, tracker_id: str, when: When) -> pl.DataFrame:
        """The entities that were present at that moment, with their `fields` then. A bare date means its end."""
        moment = to_moment(when, end_of_day=True)
        state, entities, later = run_queries(
            self._home,
            self._known(tracker_id),
            ("SELECT entity_id, tracker_id, entity_key, citation, unit, kind, fields FROM stored_state", []),
            ("SELECT id FROM tracked_entities WHERE first_seen_at <= ?", [moment]),
            ("SELECT entity_id, delta FROM stored_changes WHERE captured_at > ? ORDER BY seq DESC", [moment]),
        )
        fields = {entity_id: json.loads(text) for entity_id, text in state.select("entity_id", "fields").iter_rows()}
        for entity_id, delta in later.iter_rows():
            fields[entity_id] |= {name: step["from"] for name, step in json.loads(delta).items()}
        present = [id_ for id_ in entities["id"] if any(value is not None for value in fields[id_].values())]
        texts = [json.dumps(values, ensure_ascii=False, separators=(",", ":")) for values in fields.values()]
        return state.with_columns(fields=pl.Series(texts, dtype=pl.String)).filter(pl.col("entity_id").is_in(present))

    def sql(self, query: str) -> pl.DataFrame:
        """DuckDB SQL over the views `tracked_entities`, `entity_current_state`, `entity_changes` and `corrections`."""
        try:
            return run_queries(self._home, None, (query, []))[0]
        except duckdb.Error as error:
            raise InputError(f"the query failed: {error}") from error

    def _known(self, tracker_id: str) -> str:
        has_timeline = is_slug(tracker_id) and (self._home.timeline_folder / tracker_id).is_dir()
        if not has_timeline:
            self._home.ledger.read().history(tracker_id)
        return tracker_id
