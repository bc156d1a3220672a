"""CSV, TSV and Excel files: the one reader of those that people save, and the one writer of exports."""
