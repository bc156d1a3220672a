"""The committed files of some trackers, as DuckDB views. Reading takes no lock."""

import glob
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb
import polars as pl

from docuclear.errors import StoreError
from docuclear.home import Home
from docuclear.timeline.manifest import MANIFEST, read_manifest
from docuclear.timeline.schemas import CHANGES, ENTITIES, STATE

_ATTEMPTS = 20
_SQL_TYPES = {"String": "VARCHAR", "Int64": "BIGINT", "Date": "DATE", "Datetime": "TIMESTAMPTZ"}
_VIEWS = """
    SET TimeZone = 'UTC';
    CREATE VIEW tracked_entities AS FROM stored_entities;
    CREATE VIEW entity_changes AS SELECT * EXCLUDE (version, hidden_as) FROM stored_changes WHERE hidden_as IS NULL;
    CREATE VIEW corrections AS SELECT * EXCLUDE (version, hidden_as) FROM stored_changes WHERE hidden_as = 'correction';
    CREATE VIEW entity_current_state AS
        SELECT entity_id, tracker_id, fields, content_hash, last_checked_at, updated_at, citation, unit, kind
        FROM stored_state LEFT JOIN last_checks USING (tracker_id);
"""


def run_queries(home: Home, tracker_id: str | None, *statements: tuple[str, Sequence[object]]) -> list[pl.DataFrame]:
    """Runs the statements on one consistent state of a tracker, or of all trackers."""
    attempts_left = _ATTEMPTS
    while True:
        files = _committed_files(home, tracker_id)
        try:
            with _connection(home, files) as database:
                relations = (database.sql(sql, params=list(params) or None) for sql, params in statements)
                return [pl.DataFrame() if relation is None else pl.DataFrame(relation) for relation in relations]
        except Exception as error:
            # A writer may have replaced a state file since the manifest was read. The error's type depends on
            # whether DuckDB or polars met the gap, so the manifests decide whether to start again.
            attempts_left -= 1
            if not attempts_left or files == _committed_files(home, tracker_id):
                if isinstance(error, duckdb.IOException):
                    raise StoreError(f"a file cannot be read; restore it from a copy of the home: {error}") from error
                raise


def _committed_files(home: Home, tracker_id: str | None) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {"changes": [], "entities": [], "state": []}
    for path in sorted(home.timeline_folder.glob(f"{tracker_id or '*'}/{MANIFEST}")):
        manifest = read_manifest(path.parent)
        for store, paths in files.items():
            paths += [glob.escape(str(path.parent / name)) for name in getattr(manifest, store)]
    return files


@contextmanager
def _connection(home: Home, files: dict[str, list[str]]) -> Iterator[duckdb.DuckDBPyConnection]:
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        for store, schema in (("changes", CHANGES), ("entities", ENTITIES), ("state", STATE)):
            if files[store]:
                relation = database.read_parquet(files[store], hive_partitioning=False)
            else:
                columns = (f'NULL::{_SQL_TYPES[type(kind).__name__]} AS "{name}"' for name, kind in schema.items())
                relation = database.sql(f"SELECT {', '.join(columns)} WHERE false")
            relation.create_view(f"stored_{store}")
        checks = home.checks.read()
        database.execute(
            "CREATE TABLE last_checks AS"
            " SELECT unnest(?::VARCHAR[]) AS tracker_id, unnest(?::VARCHAR[])::TIMESTAMPTZ AS last_checked_at",
            [list(checks), [check.last_checked_at.isoformat() for check in checks.values()]],
        )
        database.execute(_VIEWS)
        yield database
