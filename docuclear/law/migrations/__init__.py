"""Code that exists only to open homes that an earlier release wrote. A new home needs none of it.

Recorded history is never rewritten, so most of these migrations are applied as the data is read.

- `hidden_noise` and `hidden_noise_rows`: the first release hid the changes that the judge ruled to be noise.
- `listing_addresses`: it recorded a listing's entries by their whole addresses, which may hold tokens.
- `graph_format_1`: it kept one store for the whole graph.
"""
