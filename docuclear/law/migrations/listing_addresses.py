"""Hides the tokens in a listing's entries, which the first release recorded by their whole addresses."""

import polars as pl

from docuclear.base.redaction import hide_entries
from docuclear.documents.fields import LISTING
from docuclear.home.folder import Home

_TEXTS = "entity_id", "entity_key", "citation", "unit", "fields", "delta", "note"


def shown_rows(home: Home, rows: pl.DataFrame) -> pl.DataFrame:
    """Rows of changes, or of a state, in the form in which they may be shown."""
    named = rows.filter(pl.col("entity_id").str.contains("://", literal=True)).select("tracker_id", "entity_id")
    if not (suspects := {tracker_id for tracker_id, id_ in named.iter_rows() if hide_entries(id_) != id_}):
        return rows
    newest = (history.newest for id_, history in home.ledger.read().sources.items() if id_ in suspects)
    is_entry = pl.col("tracker_id").is_in([row.source.id for row in newest if row and row.raw.format == LISTING])
    return rows.with_columns(
        pl.when(is_entry).then(pl.col(name).map_elements(hide_entries, pl.String)).otherwise(name).alias(name)
        for name in _TEXTS
        if name in rows.columns
    )
