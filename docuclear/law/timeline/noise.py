"""Selects the changes that the judge ruled to be noise. They are `notable`, and are shown like any other."""

import polars as pl

IS_LOWERED = (pl.col("decided_by") == "agent") & (pl.col("materiality") == "notable")
IS_NOISE_SQL = "decided_by = 'agent' AND materiality = 'notable'"
