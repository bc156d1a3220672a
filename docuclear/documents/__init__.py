"""Layer 2. The document tree, its citations, and the readers that make it from a publisher's bytes."""
