obligations:
- actor: Keepers
  modality: must
  action: feed their bees
  quote: Keepers must feed their bees.
  provision: paragraph-1
  citation: paragraph 1
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: Inspector
  modality: may
  action: visit any hive
  quote: The Inspector may visit any hive.
  provision: paragraph-2
  citation: paragraph 2
  actor_terms:
  - inspector
  actor_is_inferred: false
