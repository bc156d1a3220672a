"""Restores the changes that the first release filed among the timeline's hidden rows, as they are read.

It is apart from `hidden_noise` because that module is used by an idle `sync`, which must not import polars.
"""

import polars as pl

IS_HIDDEN_NOISE = pl.col("hidden_as").eq_missing("noise")


def restored_noise(hidden: pl.DataFrame) -> pl.DataFrame:
    return hidden.filter(IS_HIDDEN_NOISE).with_columns(materiality=pl.lit("notable"), hidden_as=pl.lit(None, pl.String))


def restored_noise_sql(hidden: str) -> str:
    return f"SELECT * REPLACE ('notable' AS materiality) FROM {hidden} WHERE hidden_as = 'noise'"
