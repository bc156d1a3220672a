"""CSV, TSV and Excel files: the one `reader` of those that people save, and the one `writer` of exports.

Whatever the kind of file, reading gives the records in `rows`. The other modules serve Excel files alone.
"""
