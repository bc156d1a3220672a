"""What is recorded of sources: the ledger and its rows, the archive, and the last checks."""
