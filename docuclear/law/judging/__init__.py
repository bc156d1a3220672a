"""Whether a change matters: code rules first, and a model only where code cannot tell."""
