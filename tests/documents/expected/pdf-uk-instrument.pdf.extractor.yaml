obligations:
- actor: keeper
  modality: must
  action: pay the levy
  quote: A keeper must pay the levy.
  provision: regulation-1/1
  citation: regulation 1(1)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: keep each receipt
  quote: A keeper must keep each receipt.
  provision: regulation-2
  citation: regulation 2
  actor_terms:
  - keeper
  actor_is_inferred: false
definitions:
- term: levy
  citation: regulation 1(2)
  text: “levy” means £5 for each hive.
  provision: regulation-1/2
