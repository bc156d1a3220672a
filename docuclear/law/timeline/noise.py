"""Changes that a judge ruled to be noise. They are `notable`, and as much in sight as any other.

The first release filed them among the hidden rows. Files never change, so those are brought out as they are read.
"""

import polars as pl

IS_LOWERED = (pl.col("decided_by") == "agent") & (pl.col("materiality") == "notable")
IS_LOWERED_SQL = "decided_by = 'agent' AND materiality = 'notable'"
WAS_HIDDEN = pl.col("hidden_as").eq_missing("noise")


def brought_out(hidden: pl.DataFrame) -> pl.DataFrame:
    return hidden.filter(WAS_HIDDEN).with_columns(materiality=pl.lit("notable"), hidden_as=pl.lit(None, pl.String))


def brought_out_sql(hidden: str) -> str:
    return f"SELECT * REPLACE ('notable' AS materiality) FROM {hidden} WHERE hidden_as = 'noise'"
