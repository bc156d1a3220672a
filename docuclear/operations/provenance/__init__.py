"""Where each version of a source came from, and all that was made of it."""
