"""Layer 5. Adding, fetching and checking sources, and recording each new version."""
