obligations:
- actor: you
  modality: must
  action: register each hive within 28 days
  exceptions:
  - unless it is empty
  deadline: within 28 days
  quote: You must register each hive within 28 days, unless it is empty.
  provision: registering-a-hive
  citation: Registering a hive
  actor_terms:
  - you
  actor_is_inferred: false
- actor: Keepers
  modality: should
  action: 'mark the queen keep a diary [deleted: for five years]'
  quote: mark the queen
  provision: registering-a-hive
  citation: Registering a hive
  actor_terms:
  - keeper
  actor_is_inferred: false
