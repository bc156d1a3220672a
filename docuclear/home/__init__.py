"""Layer 4. The home folder: its settings, the ledger, the archive and the decision log."""
