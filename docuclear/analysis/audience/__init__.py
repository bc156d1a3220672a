"""Whom each provision of an act binds, empowers or protects, read from the act's own words.

What depends only on the act:

- `parties` and `mentions`: the kinds of party that a text names. `kinds` and `things` say which is a kind of which.
- `passages` and `grouping`: each paragraph with its duties and parties. `purposes` recognises its job.
- `scope`: the clauses that limit a Part or Chapter. `act_index` holds all of this, with the references both ways.
- `edits`: what an amendment did to each provision.

What depends on someone's `roles` as well:

- `role_matcher`: whether it is a party that the act names.
- `limits`, `direct` and `concerns`: whether a passage can reach it, and how it does. `amendments` does so for a change,
  with `exemptions` for wording that lifts a duty, and `doubts` for a last look before anyone is spared.
"""
