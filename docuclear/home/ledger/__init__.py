"""The ledger, `data/sources.table`: which sources there are, and how far each of their versions has been processed.

`table` reads and updates the file. It gives one `history` for each `source`, made of that source's `rows`.
"""
