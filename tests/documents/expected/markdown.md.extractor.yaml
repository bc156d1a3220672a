obligations:
- actor: keeper
  modality: must
  action: feed each colony
  quote: feed each colony; and
  provision: paragraph-1
  citation: paragraph 1
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: 'mark the queen [deleted: in red]'
  quote: 'mark the queen [deleted: in red].'
  provision: paragraph-1
  citation: paragraph 1
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: Inspector
  modality: may
  action: visit at any time
  quote: The Inspector may visit at any time.
  provision: paragraph-2
  citation: paragraph 2
  actor_terms:
  - inspector
  actor_is_inferred: false
