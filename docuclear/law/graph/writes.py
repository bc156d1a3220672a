"""Filling an empty database, and the count that checks it."""

from collections.abc import Iterable

from docuclear.base.errors import StoreError
from docuclear.law.graph.engine import Engine
from docuclear.law.graph.shape import NODES, RELATIONS, SCHEMA, Records, counts_of
from docuclear.law.graph.versions import Counts

_BATCH = 1000


def fill(engine: Engine, parts: Iterable[Records]) -> Counts:
    """Each part's edges may join its own nodes, and those of the parts before it. Gives what SurrealDB counts."""
    engine.query(SCHEMA)
    expected = Counts()
    for records in parts:
        for table in (*NODES, *RELATIONS):
            rows, verb = records.get(table, []), "INSERT RELATION" if table in RELATIONS else "INSERT"
            for start in range(0, len(rows), _BATCH):
                engine.query(f"{verb} INTO `{table}` $rows RETURN NONE", rows=rows[start : start + _BATCH])
        expected += counts_of(records)
    if (stored := Counts(_count(engine, NODES), _count(engine, RELATIONS))) != expected:
        raise StoreError(
            f"SurrealDB was given {expected.nodes} nodes and {expected.edges} edges,"
            f" but holds {stored.nodes} and {stored.edges}"
        )
    return stored


def _count(engine: Engine, tables: Iterable[str]) -> int:
    names = ", ".join(f"`{table}`" for table in tables)
    return sum(row["count"] for row in engine.query(f"SELECT count() FROM {names} GROUP ALL"))
