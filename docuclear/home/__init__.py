"""Layer 4. The home folder, and the stores in it that every later layer uses.

`folder.Home` is the way in. It knows every path, and opens:

- `settings`: the optional docuclear.toml;
- `ledger`: one row for each version of each source, which is also the work queue;
- `archive`: the bytes and documents that the rows point to, by their hash;
- `staged_versions`: new versions that a check has found, until they enter the ledger;
- `check_cache`: ETags and hashes, which make the next check cheap.

`decisions` is the hash-chained log of what people and programs (`actors`) decided, kept in `decision_file`.
`watch_status` works out from it which sources are paused, retired or re-pointed, with `private_addresses`.
"""
