"""What changed and when: the Parquet stores and their reader."""
