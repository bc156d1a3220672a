"""Whom each provision of an act binds, empowers or protects, read from the act's own words.

What depends only on the act:

- `parties` and `mentions`: the kinds of party that a text names. `kinds` says which is a kind of which.
- `passages`: each paragraph with its duties and parties. `purposes` recognises its job, such as a penalty or a report.
- `scope`: the clauses that limit a Part or Chapter. `act_index` holds all of this, with the references both ways.

What depends on someone's roles as well:

- `standing`: whether it is a party that the act names.
- `limits` and `concerns`: whether a passage can reach it, and how it does. `amendments` does so for a change.
"""
