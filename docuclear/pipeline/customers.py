"""The `customer_tables` stage: each customer's files, from the current graph version and the timeline."""

import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import polars as pl

from docuclear.clock import to_moment
from docuclear.customers.cache import cache_members, followed_members
from docuclear.customers.changes import add_changes
from docuclear.errors import describe_error
from docuclear.graph.versions import GraphVersion, GraphVersions, Member
from docuclear.home import Home
from docuclear.pipeline.batch import Result
from docuclear.timeline.store import Tracker

ChangesOf = Callable[[Member], list[dict[str, Any]]]


def update_customers(home: Home, org_ids: Sequence[str]) -> list[Result]:
    changes_of = cache(partial(_changes_up_to, home))
    results = []
    with home.lock("customers"):
        graph = GraphVersions(home.graph_folder).current()
        for org_id in org_ids:
            try:
                results.append(_update(home, org_id, graph, changes_of))
            except Exception as error:
                results.append(Result(org_id, error=describe_error(error)))
    return results


def _update(home: Home, org_id: str, graph: GraphVersion | None, changes_of: ChangesOf) -> Result:
    members, graph_version_id = followed_members(home, org_id, graph), graph.id if graph else 0
    new, total = add_changes(home, org_id, (change for member in members for change in changes_of(member)))
    cache_members(home, org_id, members, graph_version_id)  # last, because it says that the customer is up to date
    counts = {"graph_version_id": graph_version_id, "sources": len(members), "changes": total, "new_changes": new}
    return Result(org_id, f"{graph_version_id}.{total}", counts)


def _changes_up_to(home: Home, member: Member) -> list[dict[str, Any]]:
    """The timeline may be ahead of the graph; a customer's files all describe the same versions."""
    changes = Tracker(home, member.source.id).changes().filter(pl.col("version") <= member.version)
    return [
        {
            **change,
            "sourceId": member.source.id,
            "regime": member.source.regime,
            "effective_on": change["effective_on"] and to_moment(change["effective_on"]),
            "delta": json.loads(change["delta"]),
            "detail": {"entity_id": change["entity_id"], "version": change["version"]},
        }
        for change in changes.iter_rows(named=True)
    ]
