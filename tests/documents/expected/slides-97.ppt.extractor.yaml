obligations:
- actor: Keepers
  modality: must
  action: feed each colony
  quote: Keepers must feed each colony.
  provision: hive-policy
  citation: Hive policy
  actor_terms:
  - keeper
  actor_is_inferred: false
