"""What is watched: the ledger, the archive, fetching and checking."""
