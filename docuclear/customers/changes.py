"""`changes.table`: the timeline's changes that reach a customer."""

from collections.abc import Iterable, Mapping
from typing import Any

from docuclear.customers.folder import folder_of
from docuclear.home import Home
from docuclear.totaljs.schema import Row, Schema
from docuclear.totaljs.table import append_rows, read_table

CHANGES = "changes.table"
_SCHEMA = Schema.parse(
    "id:string|sourceId:string|regime:string|seq:number|citation:string|unit:string|change:string|materiality:string"
    "|decided_by:string|captured_at:date|effective_on:date|source_ref:string|note:string|delta:object|detail:object"
)


def read_changes(home: Home, org_id: str) -> list[Row]:
    return read_table(folder_of(home, org_id) / CHANGES, _SCHEMA)


def add_changes(home: Home, org_id: str, changes: Iterable[Mapping[str, Any]]) -> tuple[int, int]:
    """Appends the changes that the table lacks. Returns how many those were, and how many it now holds."""
    held = {row["id"] for row in read_changes(home, org_id)}
    new = sorted((c for c in changes if c["id"] not in held), key=lambda c: (c["captured_at"], c["sourceId"], c["seq"]))
    append_rows(folder_of(home, org_id) / CHANGES, _SCHEMA, map(_encodable, new))
    return len(new), len(held) + len(new)


def _encodable(change: Mapping[str, Any]) -> Row:
    """A heading that spells out "%7C" has no exact encoding beside a "|". The delta keeps it exactly."""
    row = dict(change)
    for name in ("citation", "unit", "note"):
        for token in ("%7C", "%0A", "%0D"):
            row[name] = row[name] and row[name].replace(token, token.lower())
    return row
