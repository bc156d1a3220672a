"""Whether a change matters: code decides first, and a language model (the judge) only where code cannot tell.

`rulings` puts unclear changes to the judge, through the `endpoint`. `embeddings` finds similar earlier decisions.
"""
