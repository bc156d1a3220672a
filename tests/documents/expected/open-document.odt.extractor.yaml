obligations:
- actor: Keepers
  modality: must
  action: do these things
  quote: Keepers must do these things.
  provision: hive-policy
  citation: Hive policy
  actor_terms:
  - keeper
  actor_is_inferred: false
