"""Walks through one sealed graph."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from surrealdb import RecordID

from docuclear.errors import InputError
from docuclear.extraction.vocabulary import singular
from docuclear.graph.engine import Engine
from docuclear.graph.shape import rows_of
from docuclear.names import citation_forms, unknown_citation

Row = dict[str, Any]


def cited(engine: Engine, citation: str, source_id: str | None) -> list[RecordID]:
    rows = rows_of("LegalProvision", source_id)
    found: list[RecordID] = engine.query(
        "SELECT VALUE id FROM $rows WHERE string::replace(string::lowercase(citation), ' ', '') IN $forms",
        rows=rows,
        forms=citation_forms(citation),
    )
    if not found:
        raise unknown_citation(citation, engine.query("SELECT VALUE citation FROM $rows", rows=rows))
    return found


def actors_named(engine: Engine, actor: str, source_id: str | None) -> list[RecordID]:
    """An empty answer would read as "no duties", so a name that no obligation uses is an error."""
    known = engine.query("SELECT id, name FROM $rows", rows=rows_of("Actor", source_id))
    if found := [row["id"] for row in known if _plain_name(row["name"]) == _plain_name(actor)]:
        return found
    names = sorted({row["name"] for row in known})
    close = get_close_matches(_plain_name(actor), names, cutoff=0.5) or names[:10]
    hint = f"try {', '.join(close)}" if close else "none names any; they are found in English text only"
    raise InputError(f"no obligation names {actor!r} as its actor: {hint}")


def step(engine: Engine, start: list[RecordID], path: str) -> list[RecordID]:
    found: list[RecordID] = engine.query(f"array::flatten(SELECT VALUE {path} FROM $start)", start=start)
    return list({record.id: record for record in found}.values())


def with_descendants(engine: Engine, provisions: list[RecordID]) -> list[RecordID]:
    return provisions + _closure(engine, provisions, "->contains->LegalProvision")


def referrers(engine: Engine, targets: list[RecordID]) -> list[Row]:
    rows: list[Row] = engine.query(
        """SELECT in AS id, in.source_id AS source_id, in.citation AS citation, in.position AS position, text,
                  out.source_id AS target_source_id, out.citation AS target
           FROM array::flatten(SELECT VALUE <-`references` FROM $targets) ORDER BY target, text""",
        targets=targets,
    )
    return rows


def dependants(engine: Engine, provisions: list[RecordID], depth: int) -> Iterator[Row]:
    """Each provision that depends on these, once, at the fewest steps from them."""
    level = with_descendants(engine, provisions)
    seen = {record.id for record in level}
    for distance in range(1, depth + 1):
        # To cite Article 6 is to depend on its paragraph 1. Past the first step, whole chapters would take in the act.
        holders = _closure(engine, level, "<-contains<-LegalProvision" + "[WHERE unit != NONE]" * (distance > 1))
        rows = [
            *_related(referrers(engine, level), "cites"),
            *_related(referrers(engine, holders), "cites what holds it"),
            *_related(_users_of_terms(engine, level) if distance == 1 else [], "uses its term"),
        ]
        level = []
        for row in rows:
            if row["id"].id not in seen:
                seen.add(row["id"].id)
                level.append(row["id"])
                yield {**row, "depth": distance}


def _related(rows: Iterable[Row], relation: str) -> Iterator[Row]:
    return ({**row, "relation": relation} for row in rows)


def _users_of_terms(engine: Engine, provisions: list[RecordID]) -> Iterator[Row]:
    definitions = engine.query("SELECT * FROM $ids", ids=step(engine, provisions, "->defines->Definition"))
    sources = {definition["source_id"] for definition in definitions}
    texts = {id_: engine.query("SELECT * FROM $rows", rows=rows_of("LegalProvision", id_)) for id_ in sources}
    for definition in definitions:
        term, source_id = definition["term"], definition["source_id"]
        use = re.compile(rf"(?<!\w)(?:{re.escape(term)}(?:e?s)?|{re.escape(term.removesuffix('y'))}ies)(?!\w)", re.I)
        for row in texts[source_id]:
            if use.search(row["text"]):
                yield {**row, "text": term, "target_source_id": source_id, "target": definition["citation"]}


def _closure(engine: Engine, level: list[RecordID], path: str) -> list[RecordID]:
    found: list[RecordID] = []
    while level := step(engine, level, path):
        found += level
    return found


def _plain_name(name: str) -> str:
    return " ".join(singular(word) for word in name.lower().split() if word not in ("a", "an", "the"))
