"""The statements that change a draft, and the count that checks it."""

from collections.abc import Iterable

from surrealdb import RecordID

from docuclear.graph.engine import Engine
from docuclear.graph.shape import FRAME_NODES, LINK_PREFIX, NODES, RELATIONS, SOURCE_PARTS, Records, rows_of
from docuclear.graph.versions import Counts

_BATCH = 1000


def insert(engine: Engine, records: Records) -> Counts:
    def insert_into(tables: Iterable[str], verb: str) -> int:
        return sum(
            engine.query(f"array::len({verb} INTO `{table}` $rows RETURN id)", rows=rows[start : start + _BATCH])
            for table in tables
            for rows in [records.get(table, [])]
            for start in range(0, len(rows), _BATCH)
        )

    return Counts(insert_into(NODES, "INSERT"), insert_into(RELATIONS, "INSERT RELATION"))


def delete_source(engine: Engine, source_id: str) -> None:
    """SurrealDB deletes a node's edges with it."""
    for table in SOURCE_PARTS:
        engine.query("DELETE $rows", rows=rows_of(table, source_id))
    engine.query("DELETE $source", source=RecordID("Source", source_id))


def delete_frame(engine: Engine) -> None:
    """All that promotion added to the sources."""
    engine.query("DELETE $rows", rows=rows_of("references", LINK_PREFIX))
    engine.query("".join(f"DELETE {table};" for table in FRAME_NODES))


def count_all(engine: Engine) -> Counts:
    def count(tables: Iterable[str]) -> int:
        return sum(row["count"] for table in tables for row in engine.query(f"SELECT count() FROM `{table}` GROUP ALL"))

    return Counts(count(NODES), count(RELATIONS))
