"""Between a version's bytes, its document and its ledger row.

`documents` reads a version and builds its row, `fingerprints` hashes its wording, and `staging` stores a new one.
`local_files` reads a file that a user names, and `originals` redacts a publisher's bytes before they leave the home.
"""
