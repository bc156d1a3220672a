"""Layer 3. Pure functions on document trees: what a text requires, and what differs between two versions."""
