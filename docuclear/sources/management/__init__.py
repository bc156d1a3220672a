"""What people do to sources.

- Adding: `registration`, with `source_list` (a spreadsheet), `starter` and `source_settings`.
- Pausing, retiring and re-pointing: `lifecycle`.
- Recording past versions: `importing` (saved files) and `earlier_versions` (from the publisher).
- Accepting a held page: `holds`. Reversing that: `withdrawal`.
- Seeing how each source is doing: `status`.
"""
