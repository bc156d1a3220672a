"""What changed and when: comparison, the Parquet stores and their reader."""
