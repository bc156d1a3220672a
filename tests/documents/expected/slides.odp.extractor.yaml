obligations:
- actor: Keepers
  modality: must
  action: feed each colony
  quote: Keepers must feed each colony.
  provision: one
  citation: One
  actor_terms:
  - keeper
  actor_is_inferred: false
