"""What must be true of the cluster's home when it has settled."""

import sys
from collections import Counter
from contextlib import closing

import dagster as dg
import psycopg2
from psycopg2 import sql

from docuclear import Graph, Timeline
from docuclear.base.totaljs.table import table_lines
from docuclear.customers.amendments import read_changes
from docuclear.home.folder import Home
from docuclear.home.ledger.rows import SCHEMA


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"FAILED. {what}: wanted {str(wanted)[:300]}, found {str(found)[:300]}")
    print(f"  ok  {what}", flush=True)


def audit(home: Home, instance: dg.DagsterInstance, source_ids: list[str], amended: list[str], org_id: str) -> None:
    snapshot = home.ledger.read()
    statuses = {id_: [row.status for row in history.in_order] for id_, history in snapshot.sources.items()}
    wanted = {id_: ["superseded"] * (id_ in amended) + ["ingested"] for id_ in source_ids}
    expect(f"the ledger has each of {len(source_ids)} sources ingested", statuses, wanted)
    lines = len(source_ids) + len(amended)
    expect(f"its file has {lines} live lines", len(list(table_lines(home.ledger.path, SCHEMA)[1])), lines)

    timeline = Timeline(home.root)
    entities = Counter(timeline.sql("SELECT tracker_id FROM tracked_entities")["tracker_id"])
    expect("the timeline has each provision once", entities, dict.fromkeys(source_ids, 3))
    changes = Counter(timeline.sql("SELECT tracker_id FROM entity_changes")["tracker_id"]) if amended else {}
    expect(f"it has each of {len(amended)} amendments once", changes, dict.fromkeys(amended, 1))
    expect("the customer has each of them once", len(list(read_changes(home, org_id))), len(amended))

    duties = sorted(Graph(home.root).obligations(modality="must").select("source_id", "deadline").rows())
    deadlines = [(id_, f"within {10 if id_ in amended else 30} days") for id_ in source_ids]
    expect("the graph has each source's newest duty once", duties, deadlines)
    green = instance.get_materialized_partitions(dg.AssetKey("graph"))
    expect("Dagster has materialised every partition", green, set(source_ids))


def rows_naming(postgres_url: str, word: str) -> int:
    """In every table, whatever Dagster keeps there."""
    count = 0
    connection = psycopg2.connect(postgres_url.replace("+psycopg2", ""))
    with closing(connection), connection.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for (table,) in cursor.fetchall():
            query = sql.SQL("SELECT count(*) FROM {} AS t WHERE strpos(t::text, %s) > 0").format(sql.Identifier(table))
            cursor.execute(query, [word])
            count += cursor.fetchone()[0]
    return count
