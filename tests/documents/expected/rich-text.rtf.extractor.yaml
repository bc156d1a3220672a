obligations:
- actor: keeper
  modality: must
  action: pay £5
  quote: The keeper must pay £5.
  provision: paragraph-8
  citation: paragraph 8
  actor_terms:
  - keeper
  actor_is_inferred: false
